// What can be told from Python code without running it.

const COMMENT_OR_STRING = /#.*|("""|''')[\s\S]*?(?:\1|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;

/** With no comments, and with each string emptied. Lines keep their numbers. */
export const withoutText = (code: string): string =>
  code.replace(COMMENT_OR_STRING, (found) => (found.startsWith("#") ? "" : `"${found.replace(/[^\n]+/g, "")}"`));

/** Code that only Python 2 takes. A mistake that Python 2 happens to forgive, such as `len(map(…))`, is not among it. */
const ONLY_PYTHON_2 = [
  /(?:^|[:;])[ \t]*(?:print|exec)(?:[ \t]*(?:>>|")|[ \t]+(?!(?:if|else|for|in|is|and|or)\b)[\w[])/m,
  /^[ \t]*(?:except|raise)[ \t]+[\w.]+[ \t]*,/m,
  /<>|\b\d+L\b|\bur"/,
  // Not the ``` of a code block, which came along from a chat or a page.
  /(?<!`)`(?!`)/,
  /\.(?:iteritems|iterkeys|itervalues|has_key|xreadlines)\(|\bsys\.maxint\b/,
  /\b(?:izip|izip_longest|imap|ifilter)\b(?<=(?:itertools\.|itertools import [\w, ]{0,80})\w{4,12})/,
  /^[ \t]*(?:import|from)[ \t]+(?:c?StringIO|cPickle|Queue|Tkinter)\b/m,
];
/** Functions that Python 3 dropped. A program that names one in any other way, as in `xrange = range`, has its own. */
const DROPPED = ["xrange", "raw_input", "unicode", "unichr", "long", "cmp"];

export function hasSignOfPython2(text: string): boolean {
  const code = withoutText(text);
  const calls = (name: string) => new RegExp(`(?<![.\\w])${name}\\(`).test(code);
  const defines = (name: string) => new RegExp(`\\bdef ${name}\\b|\\b${name}\\b(?!\\()`).test(code);
  return ONLY_PYTHON_2.some((sign) => sign.test(code)) || DROPPED.some((name) => calls(name) && !defines(name));
}
