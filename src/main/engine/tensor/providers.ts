import { availableParallelism } from 'node:os'
import type { DeviceName } from '@shared/devices'
import type { InferenceSession } from 'onnxruntime-node'

/** How ONNX Runtime drives one kind of device. */
export interface Provider {
  options: InferenceSession.SessionOptions
  /**
   * Where weights and results live between runs.
   * `host`: in our own arrays, which the CPU reads in place. `buffers`: on the GPU.
   * `sessions`: the provider keeps no tensors, so weights are built into each session, and results come back.
   */
  keeps: 'host' | 'buffers' | 'sessions'
  /** The size that a job aims at for its largest tensor: near the cache for a CPU, and enough to fill a GPU. */
  chunkBytes: number
}

const mebibyte = 2 ** 20
const coreMlFlags = { createMlProgram: 0x10, useCpuAndGpu: 0x20 }

export const providers: Record<DeviceName, Provider> = {
  cpu: {
    keeps: 'host',
    chunkBytes: 16 * mebibyte,
    options: {
      executionProviders: ['cpu'],
      intraOpNumThreads: availableParallelism(),
      // Each session has threads of its own, which would go on spinning against those of the next.
      extra: { session: { force_spinning_stop: '1' } },
    },
  },
  webgpu: {
    keeps: 'buffers',
    chunkBytes: 128 * mebibyte,
    options: {
      executionProviders: ['webgpu'],
      intraOpNumThreads: 1,
      extra: { session: { disable_cpu_ep_fallback: '1' } },
    },
  },
  cuda: {
    keeps: 'sessions',
    chunkBytes: 128 * mebibyte,
    options: { executionProviders: ['cuda'], intraOpNumThreads: 1 },
  },
  directml: {
    keeps: 'sessions',
    chunkBytes: 128 * mebibyte,
    options: { executionProviders: ['dml'], intraOpNumThreads: 1 },
  },
  coreml: {
    keeps: 'sessions',
    chunkBytes: 128 * mebibyte,
    // The older model format and the Neural Engine both compute in float16.
    options: {
      executionProviders: [{ name: 'coreml', coreMlFlags: coreMlFlags.createMlProgram | coreMlFlags.useCpuAndGpu }],
    },
  },
}
