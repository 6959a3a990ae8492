// The texts in the routes' examples.
export const CASE = "RIGHT; 4; 4 0 2 0|0 0 0 8|4 0 2 4|2 4 2 2";
export const CASES = `${CASE}\nUP; 4; 2 0 2 0|0 2 0 4|2 8 0 8|0 8 0 16`;
export const ANSWERS = "0 0 4 2|0 0 0 8|0 4 2 4|0 2 4 4\n4 2 2 4|0 16 0 8|0 0 0 16|0 0 0 0";
/** Its last row has merged twice. */
export const WRONG_ANSWER = "0 0 4 2|0 0 0 8|0 4 2 4|0 0 2 8";
