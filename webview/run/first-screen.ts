import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Keeps `--room` of an element at the height that the first screen has left for its first chart. */
export function useRoom(): RefObject<HTMLDivElement | null> {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    let request = 0;
    const measure = (): void => {
      const top = holder.current?.querySelector('.figure')?.getBoundingClientRect().top ?? 0;
      holder.current?.style.setProperty('--room', `${Math.floor(innerHeight - top - scrollY)}px`);
    };
    // In the next frame, since the new height changes the size that is observed.
    const measureSoon = (): void => {
      cancelAnimationFrame(request);
      request = requestAnimationFrame(measure);
    };
    const observer = new ResizeObserver(measureSoon);
    for (const part of document.querySelectorAll('main, .toolbar')) observer.observe(part);
    addEventListener('resize', measureSoon);
    measure();
    return () => {
      observer.disconnect();
      removeEventListener('resize', measureSoon);
      cancelAnimationFrame(request);
    };
  }, []);
  return holder;
}
