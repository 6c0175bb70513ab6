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

/** While `isOn`, an element keeps the greatest height that it has had at its present width. */
export function useSteadyHeight(element: RefObject<HTMLElement | null>, isOn: boolean): void {
  const width = useRef(0);
  useLayoutEffect(() => {
    const { current } = element;
    if (!current) return;
    if (!isOn || current.offsetWidth !== width.current) current.style.minHeight = '';
    if (!isOn) return;
    width.current = current.offsetWidth;
    current.style.minHeight = `${current.getBoundingClientRect().height}px`;
  });
}
