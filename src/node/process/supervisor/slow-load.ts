import type { SlowLoad } from '../../../protocol/loading.js';
import type { SourceLocation } from '../../../records/events.js';
import { CallWatcher } from './hung-calls.js';
import { interruptWorker } from './interrupt.js';

/** Times the user's top-level code, and once that takes long, asks the worker each second where it is. */
export class LoadWatcher {
  private readonly clock = new CallWatcher();
  /** Present while the worker has not answered. */
  private detach?: () => void;

  constructor(private readonly report: (load?: SlowLoad) => void) {}

  tick(): void {
    if (!this.clock.observe(true)) return;
    if (this.detach) this.report({ seconds: this.clock.seconds });
    else this.detach = interruptWorker('pbilLocate()');
  }

  located(location?: SourceLocation): void {
    this.detach?.();
    this.detach = undefined;
    this.report({ seconds: this.clock.seconds, location });
  }

  end(): void {
    this.detach?.();
    this.report();
  }
}
