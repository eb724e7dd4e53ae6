import { isAbsolute, join } from 'node:path'
import { openCheckpoint } from '../../src/main/engine/model/checkpoint'
import { Device } from '../../src/main/engine/tensor/device'
import { providers } from '../../src/main/engine/tensor/providers'
import { Runner } from '../../src/main/engine/tensor/runner'
import { fixtures } from './scratch'

/**
 * What an engine function needs, in the test's own process. The weights are fresh, so a test may plant values in them.
 * @param source a fixture's name, or a model's folder
 * @param provider settings to override, such as `chunkBytes`
 */
export async function engineContext(source, { device = 'cpu', memoryBytes = 8e9, ...provider } = {}) {
  const work = { signal: new AbortController().signal, report() {} }
  const checkpoint = await openCheckpoint(isAbsolute(source) ? source : join(fixtures, source, 'model'), work)
  const { info, architecture, tokenizer } = checkpoint
  return {
    model: { info, architecture, tokenizer, weights: await checkpoint.loadWeights(work) },
    runner: new Runner(new Device(device, memoryBytes, { ...providers[device], ...provider })),
    report: work.report,
  }
}
