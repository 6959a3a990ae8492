/** For XML and HTML, in text or in a quoted attribute. Control characters are `reveal`'s job. */
export const escapeMarkup = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
