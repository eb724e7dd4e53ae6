import { join } from 'node:path'
import { writeSafetensors } from '../../src/main/engine/model/safetensors'

/**
 * A transport file without metadata, for layers 0 to 2 of a tiny model.
 * @param entry the value at `(out, in, layer)` of J, or of A if there is a bias
 */
export async function plantedTransport(folder, width, entry, bias = null) {
  const path = join(folder, 'planted.safetensors')
  const tensors = [0, 1, 2].flatMap((layer) => {
    const data = new Float32Array(width * width).map((_, at) =>
      Number(entry(Math.floor(at / width), at % width, layer)),
    )
    const matrix = [`${bias ? 'A' : 'J'}.${layer}`, { shape: [width, width], data }]
    return bias
      ? [matrix, [`b.${layer}`, { shape: [width], data: new Float32Array(width).map((_, at) => bias(at)) }]]
      : [matrix]
  })
  await writeSafetensors(path, Object.fromEntries(tensors), {})
  return path
}
