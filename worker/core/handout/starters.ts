// Starter code. It reads and prints, and leaves the slide to the student.
import { DIRECTIONS } from "../puzzle/index.ts";
import { type Assignment, signatureOf } from "./statement.ts";

interface Starter {
  language: "python" | "javascript" | "java" | "cpp";
  fileName: string;
  source: string;
}

/** A function for the student to fill in. As given, it returns its first parameter. */
interface Stub {
  name: string;
  parameters: string[];
  comment: string[];
}

const TO_DO = "TODO: slide and merge the tiles.";

const commentOf = ({ comment }: Stub, mark: string) => comment.map((line) => `${mark} ${line}\n`).join("");

const pythonStub = (stub: Stub) => `${commentOf(stub, "#")}def ${stub.name}(${stub.parameters.join(", ")}):
    # ${TO_DO}
    return ${stub.parameters[0]}
`;

const javascriptStub = (stub: Stub) => `${commentOf(stub, "//")}function ${stub.name}(${stub.parameters.join(", ")}) {
  // ${TO_DO}
  return ${stub.parameters[0]};
}
`;

const pythonProgram = (stub: Stub) => `import sys


${pythonStub(stub)}

# This part reads the cases and prints the answers.
for line in sys.stdin:
    if line.strip():
        direction, side, rows = line.strip().split("; ")
        board = [[int(cell) for cell in row.split()] for row in rows.split("|")]
        after = slide(board, direction)
        print("|".join(" ".join(str(cell) for cell in row) for row in after))
`;

const javascriptProgram = (stub: Stub) => `${javascriptStub(stub)}
// This part reads the cases and prints the answers.
const input = require("fs").readFileSync(0, "utf8");
for (const line of input.split("\\n")) {
  if (line.trim()) {
    const [direction, , rows] = line.trim().split("; ");
    const board = rows.split("|").map((row) => row.split(" ").map(Number));
    const after = slide(board, direction);
    console.log(after.map((row) => row.join(" ")).join("|"));
  }
}
`;

const javaProgram = (stub: Stub) => `import java.util.Scanner;
import java.util.StringJoiner;

public class Main {
${commentOf(stub, "    //")}    static int[][] slide(int[][] board, String direction) {
        // ${TO_DO}
        return board;
    }

    // This part reads the cases and prints the answers.
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in).useDelimiter("[;|\\\\s]+");
        while (input.hasNext()) {
            String direction = input.next();
            int side = Integer.parseInt(input.next());
            int[][] board = new int[side][side];
            for (int[] row : board) {
                for (int column = 0; column < side; column++) row[column] = Integer.parseInt(input.next());
            }
            StringJoiner rows = new StringJoiner("|");
            for (int[] row : slide(board, direction)) {
                StringJoiner cells = new StringJoiner(" ");
                for (int cell : row) cells.add(String.valueOf(cell));
                rows.add(cells.toString());
            }
            System.out.println(rows);
        }
    }
}
`;

const cppProgram = (stub: Stub) => `#include <iostream>
#include <string>
#include <vector>

using Board = std::vector<std::vector<int>>;

${commentOf(stub, "//")}Board slide(Board board, const std::string& direction) {
    // ${TO_DO}
    return board;
}

// This part reads the cases and prints the answers.
int main() {
    std::string direction;
    int side;
    while (std::getline(std::cin >> std::ws, direction, ';') >> side) {
        Board board(side, std::vector<int>(side));
        for (auto& row : board) {
            std::cin.ignore();  // the ";" or "|" before the row
            for (int& cell : row) std::cin >> cell;
        }
        std::string separator;
        for (const auto& row : slide(board, direction)) {
            for (int cell : row) {
                std::cout << separator << cell;
                separator = " ";
            }
            separator = "|";
        }
        std::cout << "\\n";
    }
}
`;

function stubsOf({ function: wanted = "auto", isFourByFour }: Assignment): Stub[] {
  const signature = signatureOf(wanted);
  const { name } = signature;
  const size = isFourByFour ? "4" : "4 to 10";
  const board = `board: ${size} rows of numbers, from the top. 0 is a blank.`;
  if (signature.shape === "four-functions") {
    return signature.names.map((name, index) => ({
      name,
      parameters: ["board"],
      comment: [`Returns the board after a move ${DIRECTIONS[index].toLowerCase()}.`, board],
    }));
  }
  if (signature.shape === "line") {
    const comment = ["Returns the line after a slide toward its start.", `line: ${size} numbers. 0 is a blank.`];
    return [{ name, parameters: ["line"], comment }];
  }
  const comment = ["Returns the board after the move.", board, 'direction: "LEFT", "RIGHT", "UP" or "DOWN".'];
  return [{ name, parameters: ["board", "direction"], comment }];
}

/** A function can be graded only in Python and JavaScript, so it has only those two starters. */
export function startersOf(assignment: Assignment): Starter[] {
  const stubs = stubsOf(assignment);
  if (assignment.function) {
    return [
      { language: "python", fileName: "main.py", source: stubs.map(pythonStub).join("\n\n") },
      { language: "javascript", fileName: "main.js", source: stubs.map(javascriptStub).join("\n") },
    ];
  }
  return [
    { language: "python", fileName: "main.py", source: pythonProgram(stubs[0]) },
    { language: "javascript", fileName: "main.js", source: javascriptProgram(stubs[0]) },
    { language: "java", fileName: "Main.java", source: javaProgram(stubs[0]) },
    { language: "cpp", fileName: "main.cpp", source: cppProgram(stubs[0]) },
  ];
}
