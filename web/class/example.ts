// An invented class, as Canvas would give it.
import { parseTable, type Sheet } from "../../worker/core/class/index.ts";
import { toUtf8 } from "../../worker/core/puzzle/index.ts";
import type { PickedDownload } from "./picking.ts";

const RIGHT_PYTHON = `def slide_left(row):
    tiles = [tile for tile in row if tile]
    result = []
    while tiles:
        tile = tiles.pop(0)
        if tiles and tiles[0] == tile:
            tile += tiles.pop(0)
        result.append(tile)
    return result + [0] * (len(row) - len(result))
`;

const RIGHT_JAVASCRIPT = `function slideLeft(row) {
  const tiles = row.filter((tile) => tile !== 0);
  for (let i = 0; i < tiles.length; i++) {
    if (tiles[i] === tiles[i + 1]) tiles.splice(i, 2, 2 * tiles[i]);
  }
  return row.map((_, i) => tiles[i] ?? 0);
}
`;

const LEAVES_GAP_PYTHON = `def merge(line):
    tiles = [x for x in line if x != 0]
    tiles += [0] * (len(line) - len(tiles))
    for i in range(len(tiles) - 1):
        if tiles[i] == tiles[i + 1]:
            tiles[i] *= 2
            tiles[i + 1] = 0
    return tiles
`;

const LEAVES_GAP_JAVASCRIPT = `function merge(line) {
  const out = line.filter(Boolean);
  while (out.length < line.length) out.push(0);
  for (let i = 1; i < out.length; i++) {
    if (out[i] === out[i - 1]) {
      out[i - 1] *= 2;
      out[i] = 0;
    }
  }
  return out;
}
`;

const MERGES_AGAIN = `def merge(row):
    stack = []
    for tile in filter(None, row):
        while stack and stack[-1] == tile:
            tile += stack.pop()
        stack.append(tile)
    return stack + [0] * (len(row) - len(stack))
`;

const NEVER_MERGES = `function slide(row) {
  const tiles = row.filter((tile) => tile > 0);
  return [...tiles, ...Array(row.length - tiles.length).fill(0)];
}
`;

const JAVA = "public class Slide {\n  static int[] merge(int[] row) {\n    return row;\n  }\n}\n";

/** Each with the end of the file's name, and its text. */
const STUDENTS: [name: string, id: number, file?: string, text?: string][] = [
  ["Alder, Ana", 101, "101_9001_slide.py", RIGHT_PYTHON],
  ["Birch, Ben", 102, "102_9002_merge.py", LEAVES_GAP_PYTHON],
  ["Cedar, Chloé", 103, "LATE_103_9003_slide.js", RIGHT_JAVASCRIPT],
  ["Elm, Emil", 104, "104_9004_homework.py", MERGES_AGAIN],
  ["Fir, Farah", 105, "105_9005_merge.js", LEAVES_GAP_JAVASCRIPT],
  ["Hazel, Hugo", 106, "106_9006_Slide.java", JAVA],
  ["Larch, Lin", 107, "107_9007_slide.js", NEVER_MERGES],
  ["Maple, Mia", 108, "108_9008_slide-1.py", RIGHT_PYTHON],
  ["Oak, Omar", 109],
];

export const exampleDownload = (): PickedDownload => ({
  name: "The example class",
  isExample: true,
  files: STUDENTS.flatMap(([name, , file, text = ""]) =>
    file ? { path: `${name.toLowerCase().replace(", ", "")}_${file}`, content: toUtf8(text) } : [],
  ),
});

export function exampleSheet(): Sheet {
  const lines = [
    "Student,ID,Section,2048 slide (77)",
    "Points Possible,,,20.00",
    ...STUDENTS.map(([name, id]) => `"${name}",${id},A,`),
  ];
  return parseTable("example-grades.csv", toUtf8(lines.join("\n")));
}
