import type { Pace } from '../../protocol/run.js';

const enum Flag {
  attention,
  stop,
  paused,
  steps,
  requested,
  searching,
}

const enum Amount {
  speedLimit,
  hiddenPrints,
  patience,
  deadline,
  threads,
}

interface CallWatch {
  patience: number;
  deadline: number;
}

/** The memory through which the supervisor steers a worker whose busy loop would never read a message. */
export class Control {
  /** The first element is non-zero when the worker should leave its loop and read the other flags. */
  readonly flags: Int32Array;
  private readonly amounts: Float64Array;

  constructor(readonly buffer = new SharedArrayBuffer(64)) {
    this.flags = new Int32Array(buffer, 0, 6);
    this.amounts = new Float64Array(buffer, 24, 5);
  }

  /** How many threads the worker keeps for its calls. */
  get threads(): number {
    return this.amounts[Amount.threads];
  }

  set threads(count: number) {
    this.amounts[Amount.threads] = count;
  }

  get stopping(): boolean {
    return Atomics.load(this.flags, Flag.stop) !== 0;
  }

  /** Whether the worker has ever been sent a request. Until then it need not look at its port. */
  get hasRequests(): boolean {
    return Atomics.load(this.flags, Flag.requested) !== 0;
  }

  get pace(): Pace {
    return {
      paused: Atomics.load(this.flags, Flag.paused) !== 0,
      speedLimit: this.amounts[Amount.speedLimit] || null,
    };
  }

  get hiddenPrints(): number {
    return this.amounts[Amount.hiddenPrints];
  }

  get isSearching(): boolean {
    return Atomics.load(this.flags, Flag.searching) !== 0;
  }

  set isSearching(isSearching: boolean) {
    Atomics.store(this.flags, Flag.searching, Number(isSearching));
  }

  /** Of the latest stretch of search: the seconds after which a call counts as hung, and when `maxSeconds` ends, as `Date.now()`. */
  get watch(): CallWatch {
    const [patience, deadline] = this.amounts.subarray(Amount.patience);
    return { patience: patience || Infinity, deadline };
  }

  set watch({ patience, deadline }: CallWatch) {
    this.amounts[Amount.deadline] = deadline;
    this.amounts[Amount.patience] = patience;
  }

  countHiddenPrint(): void {
    this.amounts[Amount.hiddenPrints]++;
  }

  /** Sets the attention flag and wakes the worker. Returns false if the flag was still set from the last time. */
  callAttention(): boolean {
    const answered = Atomics.exchange(this.flags, Flag.attention, 1) === 0;
    Atomics.notify(this.flags, Flag.attention);
    return answered;
  }

  stop(): void {
    Atomics.store(this.flags, Flag.stop, 1);
    this.callAttention();
  }

  announceRequest(): void {
    Atomics.store(this.flags, Flag.requested, 1);
    this.callAttention();
  }

  setPace({ paused, speedLimit }: Pace): void {
    this.amounts[Amount.speedLimit] = speedLimit ?? 0;
    Atomics.store(this.flags, Flag.paused, Number(paused));
    if (!paused) Atomics.store(this.flags, Flag.steps, 0);
    this.callAttention();
  }

  addStep(): void {
    Atomics.add(this.flags, Flag.steps, 1);
    this.callAttention();
  }

  /** For the worker: clears the attention flag, and returns whether it was set. */
  takeAttention(): boolean {
    return Atomics.exchange(this.flags, Flag.attention, 0) !== 0;
  }

  takeStep(): boolean {
    return Atomics.load(this.flags, Flag.steps) > 0 && Atomics.sub(this.flags, Flag.steps, 1) > 0;
  }

  /** For the worker: sleeps until the attention flag is set or the time is up. */
  sleep(milliseconds: number): void {
    Atomics.wait(this.flags, Flag.attention, 0, milliseconds);
  }
}
