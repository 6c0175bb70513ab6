import { AsyncLocalStorage } from 'node:async_hooks';
import { EventEmitter } from 'node:events';
import { SourceMap } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { endPrograms, programs } from '../../evaluation/programs.js';
import { fileOptionsOf, type Overrides, withOverrides } from '../../problem/overrides.js';
import { type CheckedProblem, checkProblem, type UncheckedProblem } from '../../problem/problem.js';
import { buildProblem, inFile, refuseBareSuite } from '../../problem/suite.js';
import { trialSeeds } from '../../search/trial-seed.js';
import { CallStream, seededRandom, startLoadingStream, streams } from '../../space/seeded-random.js';
import type { Program } from '../compile/program.js';
import { withSecrets } from '../system/secrets.js';
import { sourceMapComment, waitForDebugger } from './debugging.js';
import { type Delivery, membersOf, membersOfBuilt } from './exports.js';
import { InputWatch } from './input-watch.js';
import { NodeModules } from './node-modules.js';

const BUNDLE_URL = 'pbil-lab-bundle.mjs';

/** Tells when the user's modules begin and end each run of their top-level code. */
export const loads = new EventEmitter<{ begin: []; end: [] }>();

/** One run of the user's modules. */
interface Instance {
  members: UncheckedProblem;
  /** One of `sweep.problems`, with what it gets from the file. */
  build(name: string): Promise<UncheckedProblem>;
}

export interface LoadedProgram {
  /** Runs the user's modules afresh, so that no module state is shared between two calls. */
  load(): Promise<Instance>;
  /** The problem of a fresh instance, checked and with `overrides` applied. */
  problemWith(overrides: Overrides): Promise<CheckedProblem & { fileOptions: Record<string, string> }>;
  inputs: InputWatch;
}

export async function loadProgram(program: Program): Promise<LoadedProgram> {
  const { code, map, debuggedAs } = program;
  if (debuggedAs) await waitForDebugger();
  mapStackTraces(map);
  programs().selectedPython = program.selectedPython;
  // From memory, so that no temporary file can be left behind or fail on a full disk.
  const named = `${code}\n//# sourceURL=${BUNDLE_URL}\n${debuggedAs ? sourceMapComment(program, debuggedAs) : ''}`;
  const modules = new NodeModules(program);
  const inputs = new InputWatch(dirname(program.file));
  Math.random = seededRandom;
  streams.scope = new AsyncLocalStorage();
  startLoadingStream(inputs.loadingDraws);
  const module = await import(`data:text/javascript;base64,${Buffer.from(named).toString('base64')}`);
  const loading = async <T>(work: () => Promise<T>): Promise<T> => {
    loads.emit('begin');
    inputs.isLoading = true;
    try {
      return await work();
    } finally {
      inputs.isLoading = false;
      loads.emit('end');
    }
  };
  const load = async (): Promise<Instance> => {
    // Each instance starts programs of its own, which would pile up over the trials of a sweep.
    endPrograms();
    startLoadingStream(inputs.loadingDraws);
    const delivery = await loading<Delivery>(() => module.default(modules.afresh()));
    const members = membersOf(delivery);
    const build = async (name: string): Promise<UncheckedProblem> => {
      // Problems that are built at random differ from each other, and are each the same every time.
      streams.current = new CallStream(trialSeeds(0, name)(0), 1, inputs.loadingDraws);
      const built = await loading(() => buildProblem(members.sweep, name));
      return inFile(membersOfBuilt(built, delivery), members);
    };
    return { members, build };
  };
  const problemWith: LoadedProgram['problemWith'] = async (given) => {
    const { members, build } = await load();
    // They may come from a log, and the code may have loaded their secrets only now.
    const overrides = withSecrets(given);
    const { problem } = overrides;
    if (problem === undefined) refuseBareSuite(members);
    const own = problem === undefined ? members : await build(problem);
    return { ...checkProblem(withOverrides(own, overrides)), fileOptions: fileOptionsOf(own) };
  };
  return { inputs, load, problemWith };
}

/** Makes every stack name the user's own files and lines. Node's support misses a module that is not a file. */
function mapStackTraces(mapText: string): void {
  let map: SourceMap | undefined;
  const describe = (site: NodeJS.CallSite): string => {
    if (site.getScriptNameOrSourceURL() !== BUNDLE_URL) return String(site);
    map ??= new SourceMap(JSON.parse(mapText));
    const [line, column] = [site.getLineNumber() ?? 1, site.getColumnNumber() ?? 1];
    const origin = map.findEntry(line - 1, column - 1);
    if (!('originalSource' in origin) || origin.generatedLine !== line - 1) return String(site);
    const place = `${fileURLToPath(origin.originalSource)}:${origin.originalLine + 1}:${origin.originalColumn + 1}`;
    return String(site).replace(`${BUNDLE_URL}:${line}:${column}`, () => place);
  };

  // Deep enough to reach the user's line from inside a package.
  Error.stackTraceLimit = 50;
  Error.prepareStackTrace = (error, sites) => [String(error), ...sites.map(describe)].join('\n    at ');
}
