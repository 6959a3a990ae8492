// Grades a submission, and scores it.

export {
  CASES_SCORE,
  chooseExam,
  type Exam,
  type ExamChoice,
  FULL_SCORE,
  gradeOutput,
  hasPassed,
  ownExam,
  scoredOutput,
  scoreOf,
  suiteExam,
} from "./exam.ts";
export {
  AUTO,
  FUNCTION_SHAPES,
  type FunctionShape,
  isLeftName,
  kindOfParameter,
  NAME_PATTERN,
  NAME_RULE,
  siblingNames,
} from "./function/names.ts";
export { hasSignOfPython2, parseNotebook } from "./function/python/source.ts";
export type { GameToPlay } from "./game/grade-game.ts";
export { withoutNewTile } from "./game/moves.ts";
export {
  GAME_TIME_LIMITS,
  type GameEnd,
  type GameKind,
  type Order,
  type Player,
  parseSight,
  type SeenMove,
  type Sight,
  type Spot,
} from "./game/player.ts";
export { parseReply, replyAtEnd, withPlayer } from "./game/python-game.ts";
export { playGame, playOut } from "./game/referee.ts";
export { fileFor, isRemote, type WebGame } from "./game/web-game.ts";
export { type Graded, type Grading, gradeSubmission, type Task, taskOf } from "./grade.ts";
export { CannotGrade, type GradeOptions, type Host, type NoScore, reasonInWords } from "./host.ts";
export { gradeProgram } from "./program.ts";
export {
  type Budget,
  budgetOf,
  DEFAULT_TIME_LIMIT,
  endOfLog,
  RUN_LIMITS,
  type Run,
  type Runner,
  startOfLog,
} from "./runner.ts";
export { type Driver, languageOfDriver } from "./submission/driver.ts";
export { mainClassIn } from "./submission/java.ts";
export { endingsOf, LANGUAGES, type Language, type LanguageName, languageOf } from "./submission/languages.ts";
export { otherTextsIn, type Program, programOfText } from "./submission/layout.ts";
export { decodeSource, projectOf, someOf } from "./submission/project.ts";
export {
  DEFAULT_SUITE,
  listSuites,
  makeSuite,
  SUITE_NAMES,
  SUITES,
  type SuiteName,
  suiteList,
} from "./suites/suites.ts";
export { busyPlaceIn, type Tried, tryOut } from "./try-out.ts";
