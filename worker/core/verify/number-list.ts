/** A growing list of 32-bit numbers, at half an array's size and with nothing for the collector to trace. */
export class NumberList {
  length = 0;
  private numbers = new Uint32Array(16);

  push(number: number): void {
    if (this.length === this.numbers.length) {
      const grown = new Uint32Array(2 * this.length);
      grown.set(this.numbers);
      this.numbers = grown;
    }
    this.numbers[this.length++] = number;
  }

  at(index: number): number {
    return this.numbers[index];
  }
}
