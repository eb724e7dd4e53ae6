import { writeFile } from 'node:fs/promises'
import type { Work } from '@shared/progress'
import type { RequestOf, RunKind } from '@shared/requests'
import type { ResultOf, RunContext } from '@shared/results'
import { generateTask } from '../prompts/tasks/generate'
import { inspectPrompts, reviewPrompts } from '../prompts/tokenize'
import type { EngineCalls } from './calls'
import { circuitCalls, circuitRuns } from './circuit'
import { lensCalls, lensRuns } from './lens'
import { listModels } from './model/library'
import type { RunMethods } from './model/model'
import { checkpointOf, takeUp } from './residence'
import { checkDevice } from './tensor/device-checks'
import { listDevices } from './tensor/device-choice'
import { Runner } from './tensor/runner'
import { transportCalls, transportRuns } from './transport'

/** Someone is waiting for each of these, so other runs stand aside between their graphs. */
const urgentKinds = ['lens', 'preview', 'attention']
const urgent = new Set<Promise<unknown>>()

const methods: RunMethods<RunKind> = { ...lensRuns, ...transportRuns, ...circuitRuns }

async function run<Kind extends RunKind>(request: RequestOf<Kind>, work: Work): Promise<ResultOf<Kind>> {
  const method = methods[request.kind as Kind]
  const { model, device, weightBytes, flags } = await takeUp(request.model, request.device, work)
  const isUrgent = urgentKinds.includes(request.kind)
  const pause = async () => {
    while (!isUrgent && urgent.size > 0) await Promise.allSettled(urgent)
    work.signal.throwIfAborted()
  }
  const runner = new Runner(device, pause, weightBytes)
  const running = runner.scoped(() => method({ model, runner, report: work.report }, request))
  if (isUrgent) urgent.add(running)
  const result = await running.finally(() => urgent.delete(running))
  if (process.env.LENSBENCH_PROFILE) await writeFile(process.env.LENSBENCH_PROFILE, JSON.stringify(device.profile))
  result.flags.push(...flags)
  const setting: RunContext = { model: model.info, device: device.name, bos: request.bos && model.info.bos !== null }
  return { ...result, ...setting }
}

export const handlers: EngineCalls = {
  ...(Object.fromEntries(Object.keys(methods).map((kind) => [kind, run])) as Record<RunKind, typeof run>),
  ...transportCalls(checkpointOf),
  ...circuitCalls(checkpointOf),
  ...lensCalls(checkpointOf),
  describeModel: async ({ model }, work) => (await checkpointOf(model, work)).info,
  loadModel: async ({ model, device }, work) => void (await takeUp(model, device, work)),
  listModels: ({ folders }) => listModels(folders),
  listDevices: () => listDevices(checkDevice),
  generatePrompts: async ({ model, origin }, work) => generateTask(origin, (await checkpointOf(model, work)).tokenizer),
  inspectPrompts: async ({ model, bos, prompts }, work) =>
    inspectPrompts(prompts, (await checkpointOf(model, work)).tokenizer, bos),
  reviewPrompts: async ({ model, prompts, ...options }, work) =>
    reviewPrompts(prompts, (await checkpointOf(model, work)).tokenizer, options),
}
