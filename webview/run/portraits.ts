import { useEffect, useRef } from 'preact/hooks';
import type { PortraitReply } from '../../src/protocol/run.js';
import { drawingAt, drawingOfAnswer } from '../../src/records/drawings.js';
import type { TradeOff } from '../plot/trade-off.js';
import type { Run, Send } from './model.js';

/** What the file makes of an answer that the user chose. It has no `portrait` until the host has replied. */
export interface Portrayal extends Omit<PortraitReply, 'bits'> {
  /** The workspace is not trusted, so nothing will come. */
  cannotRun?: boolean;
  /** Asks again, and lets the host ask which code to run. */
  consent(): void;
}

/**
 * Asks the host about one solution at a time, so that held keys build no queue. Undefined where the log has all
 * there is, so that no code runs until the user has chosen.
 */
export function usePortrayal(run: Run, send: Send, tradeOff?: TradeOff): Portrayal | undefined {
  const { state, context, portrait: reply } = run;
  const awaited = useRef<string | undefined>(undefined);
  const isDrawn = drawingAt(state) !== undefined;
  const isLogged = tradeOff?.answer?.bits === state.best?.bits && (!isDrawn || drawingOfAnswer(state));
  const isWanted =
    tradeOff?.reason !== 'balanced' && !isLogged && (isDrawn || state.best?.description !== undefined);
  const bits = isWanted ? tradeOff?.answer?.bits : undefined;
  // Each solution that was asked for is in the log with its portrait.
  const asked = state.outside?.solutions.find((solution) => solution.bits === bits);
  useEffect(() => {
    if (awaited.current === reply?.bits) awaited.current = undefined;
    if (
      bits === undefined ||
      asked ||
      bits === reply?.bits ||
      awaited.current !== undefined ||
      !context.canRun
    )
      return;
    awaited.current = bits;
    send({ type: 'portrait', bits });
  }, [bits, reply, context.canRun]);
  if (bits === undefined) return undefined;
  return {
    ...(reply?.bits === bits && reply),
    ...(asked ? { portrait: asked } : { cannotRun: !context.canRun }),
    consent: () => send({ type: 'portrait', bits, mayAsk: true }),
  };
}
