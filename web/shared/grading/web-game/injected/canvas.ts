// The numbers on each canvas. Nobody sees the frame, so nothing is painted: text is noted, and what covers it removes it.
import type { Spot } from "../../../../../worker/core/grade/index.ts";

type Context = CanvasRenderingContext2D;
type Point = [x: number, y: number];
/** A colour as a canvas gives it back, if it is less than nine tenths opaque. */
const SEE_THROUGH = /^rgba.*, 0(\.[0-8]\d*)?\)$/;

/** In the canvas's own pixels. */
const written = new WeakMap<object, Spot[]>();
const paths = new WeakMap<Context, Point[]>();

/** A picture that is named for its tile, as "img/64.png" and "tile-64.svg" are, counts as that number. */
export const tileOn = (picture: HTMLElement): string | undefined =>
  /(?:^|\/|tile[-_]?)(\d+)\.\w+$/i.exec(picture.dataset?.src ?? picture.getAttribute?.("src") ?? "")?.[1];

const cornersOf = (x: number, y: number, width: number, height: number): Point[] => [
  [x, y],
  [x + width, y + height],
];

function placed(context: Context, points: Point[]): Point[] {
  const { a, b, c, d, e, f } = context.getTransform();
  return points.map(([x, y]) => [a * x + c * y + e, b * x + d * y + f]);
}

/** Removes the numbers in the box around these points. */
function erase({ canvas }: Context, points: Point[]): void {
  const isWithin = (at: number, axis: 0 | 1) =>
    points.some((point) => point[axis] <= at) && points.some((point) => point[axis] >= at);
  written.set(canvas, written.get(canvas)?.filter(([, x, y]) => !isWithin(x, 0) || !isWithin(y, 1)) ?? []);
}

const isOpaque = ({ globalAlpha, fillStyle, globalCompositeOperation }: Context) =>
  globalAlpha >= 0.9 && !SEE_THROUGH.test(String(fillStyle)) && globalCompositeOperation === "source-over";

function write(context: Context, value: number, point: Point): void {
  const [[x, y]] = placed(context, [point]);
  const others = written.get(context.canvas)?.filter((spot) => Math.hypot(spot[1] - x, spot[2] - y) > 2) ?? [];
  written.set(context.canvas, [...others, [value, x, y]]);
}

function writeText(this: Context, text: unknown, x: number, y: number): void {
  if (!/^\s*\d+\s*$/.test(String(text)) || this.globalAlpha < 0.1) return;
  const ink = this.measureText(String(text));
  const across = (ink.actualBoundingBoxRight - ink.actualBoundingBoxLeft) / 2;
  const down = (ink.actualBoundingBoxDescent - ink.actualBoundingBoxAscent) / 2;
  write(this, Number(text), [Number(x) + across, Number(y) + down]);
}

function trace(context: Context, points: Point[]): void {
  paths.get(context)?.push(...placed(context, points));
}

function traceEnd(this: Context, ...numbers: number[]): void {
  trace(this, [numbers.slice(-2) as Point]);
}

function traceBox(this: Context, x: number, y: number, width: number, height: number): void {
  trace(this, cornersOf(x, y, width, height));
}

const DRAWING: Partial<Context> & ThisType<Context> = {
  fillText: writeText,
  strokeText: writeText,
  clearRect(...box) {
    erase(this, placed(this, cornersOf(...box)));
  },
  fillRect(...box) {
    if (isOpaque(this)) this.clearRect(...box);
  },
  beginPath() {
    paths.set(this, []);
  },
  moveTo: traceEnd,
  lineTo: traceEnd,
  quadraticCurveTo: traceEnd,
  bezierCurveTo: traceEnd,
  rect: traceBox,
  roundRect: traceBox,
  arcTo(x, y) {
    trace(this, [[x, y]]);
  },
  arc(x, y, radius) {
    trace(this, cornersOf(x - radius, y - radius, 2 * radius, 2 * radius));
  },
  fill() {
    if (isOpaque(this)) erase(this, paths.get(this) ?? []);
  },
  stroke() {},
  /** A picture covers what was there. Another canvas also brings its numbers. */
  drawImage(image: HTMLCanvasElement, ...numbers: number[]) {
    const [fromX, fromY, fromWidth, fromHeight] = numbers.length === 8 ? numbers : [0, 0, image.width, image.height];
    const [x, y, width = fromWidth, height = fromHeight] = numbers.slice(-4);
    const copied = written.get(image) ?? [];
    if (this.globalAlpha >= 0.9) this.clearRect(x, y, width, height);
    const tile = tileOn(image);
    if (tile) write(this, Number(tile), [x + width / 2, y + height / 2]);
    for (const [value, spotX, spotY] of copied) {
      const shares = [(spotX - fromX) / fromWidth, (spotY - fromY) / fromHeight];
      if (shares.every((share) => share >= 0 && share <= 1))
        write(this, value, [x + shares[0] * width, y + shares[1] * height]);
    }
  },
};

export function watchCanvases(): void {
  Object.assign(CanvasRenderingContext2D.prototype, DRAWING);
  // To set a canvas's size also clears it.
  for (const side of ["width", "height"])
    Object.defineProperty(HTMLCanvasElement.prototype, side, {
      set(pixels) {
        written.delete(this);
        this.setAttribute(side, pixels);
      },
    });
}

/** In the window's pixels. */
export function spotsOnCanvas(canvas: HTMLCanvasElement): Spot[] {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return (written.get(canvas) ?? [])
    .filter(([, x, y]) => x >= 0 && y >= 0 && x <= canvas.width && y <= canvas.height)
    .map(([value, x, y]) => [value, left + (x * width) / canvas.width, top + (y * height) / canvas.height]);
}
