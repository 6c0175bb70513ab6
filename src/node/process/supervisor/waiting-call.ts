import type { SourceLocation } from '../../../records/events.js';
import type { WaitingMessage } from '../../messages/run.js';
import { interruptWorker } from './interrupt.js';

/** Reports a call that has not returned, and asks the worker once where it is. */
export class WaitingCall {
  private readonly detach = interruptWorker('pbilLocate()');
  private seconds = 0;
  private location?: SourceLocation;

  constructor(private readonly send: (message: WaitingMessage) => void) {}

  report(seconds: number): void {
    this.seconds = seconds;
    this.send({ type: 'waiting', seconds, location: this.location });
  }

  located(location?: SourceLocation): void {
    this.location = location;
    this.report(this.seconds);
    this.end();
  }

  end(): void {
    this.detach();
  }
}
