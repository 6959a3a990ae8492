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
  /** A blunt mistake can rank above both of two sharp ones, so this many are tried as the first of a pair. */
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

  /** A steady mistake shows in this share of the lines where it can. Another fault may hide it in the rest. */
  steady: 0.9,
  /** A model is given up once it is absent this often for each time that it shows, since it cannot become steady. */
  hopeless: 0.5,
  /** A mistake with a smaller share of the wrong lines is more likely a side effect of another fault. */
  smallestShare: 0.1,
  /** With a smaller share of its stage, a steady mistake that leaves work undone is part of some wider fault. */
  mostOfAStage: 0.75,
  /** Signs are looser than models, so together they must mark this share of the wrong lines. */
  markedShare: 0.85,
  /** The share of a sign's cases that must be beyond doubt. Each sign says what that means. */
  clearSigns: 0.4,
  /** A condition says little unless this share of the lines that meet it are wrong. */
  conditionFails: 0.75,
  /** Nor does it if more than this share of the right lines meet it too. */
  conditionInRightLines: 0.5,
} as const;
