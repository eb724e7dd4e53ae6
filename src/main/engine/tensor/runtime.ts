import { createRequire } from 'node:module'
import type * as Runtime from 'onnxruntime-node'

// Both are read as the library loads, which is why it is not a plain import.
// ONNX Runtime would report usage to Microsoft, and CUDA would round every product's inputs to 10 bits.
process.env.ORT_DISABLE_TELEMETRY = '1'
process.env.NVIDIA_TF32_OVERRIDE = '0'

export const runtime: typeof Runtime = createRequire(import.meta.url)('onnxruntime-node')
runtime.env.logLevel = 'fatal'
