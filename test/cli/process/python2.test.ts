// Python 2 is tried only on a real sign of it.
import { expect, test } from "vitest";
import { isInPython2 } from "../../../worker/core/grade/submission/dialect.ts";
import { languageOf } from "../../../worker/core/grade/submission/languages.ts";
import { programOfText } from "../../../worker/core/grade/submission/layout.ts";
import { canRun, gradeFiles } from "../../support/in-process.ts";

const isIn = (text, path = "a.py") => isInPython2({ ...programOfText(languageOf(path), text), entry: path });

test.each([
  'print "a"',
  "if a: print b",
  "print >>sys.stderr, a",
  "print'a'",
  "except ValueError, error:",
  'raise ValueError, "a"',
  "for a in xrange(4): pass",
  "a = raw_input()",
  "a.iteritems()",
  "from itertools import chain, izip",
  "import cStringIO",
  "a <> 2048L",
])("%s is a sign", (code) => {
  expect(isIn(code)).toBe("perhaps");
});

test.each([
  "len(map(str, a))",
  "a = range(4); a.reverse()",
  "print (a)",
  '# print "a"',
  '"""\nprint a `b`\n"""',
  "say = print if a else b",
  "xrange = range\nxrange(4)",
  "def cmp(a, b): pass\ncmp(1, 2)",
  "pool.imap(f, a)",
  "except (KeyError, ValueError):",
])("%s is none", (code) => {
  expect(isIn(code)).toBe("no");
});

test("a shebang or the extension decides", () => {
  expect(isIn("#!/usr/bin/env python2.7\nprint(1)")).toBe("surely");
  expect(isIn('#!/usr/bin/env python3\nprint "a"')).toBe("no");
  expect(isIn('print "a"', "a.py3")).toBe("no");
});

test.skipIf(!canRun("Python", "Python 2"))("the sign may be in a helper, behind another crash", async () => {
  const files = {
    "main.py": "from out import show\nlen(map(str, []))\nshow()",
    "out.py": 'def show():\n  for _ in xrange(1): print("2")',
  };
  expect(await gradeFiles(files, { cases: "LEFT; 1; 2" })).toMatchObject({
    verdict: "accepted",
    notes: expect.arrayContaining([expect.objectContaining({ code: "dialect" })]),
  });
});
