/** Every number that the diagnosis decides by, with its reason. */
export const THRESHOLDS = {
  /** Mistakes are chosen on this many failed answers and as many passed ones. It holds all of `standard`. */
  sampleBoards: 240,
  /** The same in cells, so that large boards cost no more than those of side 10. */
  sampleCells: 24_000,
  /** Models that are not exact are ranked on this many wrong lines. One that matters is in one of ten, so it is met. */
  trialLines: 24,
  /** So many whole boards are not reproduced by chance. */
  trialBoards: 6,
  /** The best single model need not be in the pair that is exact, so this many are tried as the first of a pair. */
  firstsOfAPair: 4,

  /** One or two lines fit some mistake by chance. */
  linesForAName: 3,
  /** Fewer lines or cases than this can share a direction, a side, an edge or a condition by chance. */
  linesForAPattern: 4,
  /** With other wrong lines unexplained, chance has more to choose from, so a name needs more lines. */
  linesBesideOthers: 5,
  /** So many lines are no chance, whatever the other directions do. A file of 30 small cases has fewer. */
  linesToBeSure: 20,
  /** An event that is less likely than this is not taken for chance. */
  luck: 0.002,

  /** This share is taken for all, since another fault may hide a mistake in the rest. */
  nearlyAll: 0.9,
  /** A mistake with a smaller share of the wrong lines is more likely a side effect of another fault. */
  smallestShare: 0.1,
  /** Signs are looser than models, so together they must mark this share of the wrong lines. */
  markedShare: 0.85,
  /** The share of a sign's cases that must be beyond doubt. Each sign says what that means. */
  clearSigns: 0.4,
  /** A condition says little unless this share of the lines that meet it are wrong. */
  conditionFails: 0.75,
  /** Nor does it if more than this share of the right lines meet it too. */
  conditionInRightLines: 0.5,
} as const;
