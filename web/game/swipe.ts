import { useRef } from "preact/hooks";
import type { Direction } from "../../worker/core/puzzle/index.ts";

const MIN_PIXELS = 24;

/** Handlers for an element. The move is made as soon as the finger has gone far enough, once a touch. */
export function useSwipe(onSwipe: (direction: Direction) => void) {
  const start = useRef<PointerEvent | undefined>(undefined);
  const end = () => {
    start.current = undefined;
  };
  return {
    onPointerDown(event: PointerEvent) {
      start.current = event.isPrimary && event.button === 0 ? event : undefined;
    },
    onPointerMove({ clientX, clientY, pointerId }: PointerEvent) {
      if (start.current?.pointerId !== pointerId) return;
      const [across, down] = [clientX - start.current.clientX, clientY - start.current.clientY];
      if (Math.hypot(across, down) < MIN_PIXELS) return;
      end();
      if (Math.abs(across) > Math.abs(down)) onSwipe(across > 0 ? "RIGHT" : "LEFT");
      else onSwipe(down > 0 ? "DOWN" : "UP");
    },
    onPointerUp: end,
    onPointerLeave: end,
  };
}
