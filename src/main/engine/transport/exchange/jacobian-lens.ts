// jacobian-lens saves `{J: {layer: [d, d]}, n_prompts, source_layers, d_model}`, with our layer numbers. Its checkpoint
// has `jacobian_sum` and `n_done` instead.
import { z } from 'zod'
import { InputError } from '@shared/failure'
import type { ExportType } from '@shared/transports'
import { replaceFile } from '../../../files/replace-file'
import { mapsOf, type StoredTransport, type Values } from '../stored'
import type { Imported } from './imported'
import { fieldsOf, torchLoad, TorchTensor } from './torch-load'
import { torchSave, type Saved } from './torch-save'

const count = z.int().nonnegative()
const layersSchema = z.map(z.union([count, z.string().regex(/^\d+$/)]), z.instanceof(TorchTensor))
const savedSchema = z.union([
  z.object({ J: layersSchema, n_prompts: count.optional() }),
  z.object({ jacobian_sum: layersSchema, n_done: count, target_layer: count.nullish() }),
])

export function readJacobianLens(path: string, name: string): Promise<Imported> {
  return torchLoad(path, name, async (saved, read) => {
    const fields = fieldsOf(saved)
    const { data } = savedSchema.safeParse(fields)
    if (!data) {
      throw new InputError(
        `${name} holds ${Object.keys(fields).slice(0, 4).join(', ') || 'no dictionary'}, not a Jacobian lens (J, by layer) ` +
          'or its checkpoint (jacobian_sum and n_done). For a tuned lens, give the folder with config.json and params.pt.',
      )
    }
    const { matrices, divisor, sequences, target } =
      'J' in data
        ? { matrices: data.J, divisor: 1, sequences: data.n_prompts || null, target: null }
        : {
            matrices: data.jacobian_sum,
            divisor: data.n_done,
            sequences: data.n_done,
            target: data.target_layer ?? null,
          }
    if (divisor === 0)
      throw new InputError(`${name} is a checkpoint with no sequence in it yet. Let its fit run longer.`)

    const tensors = new Map<string, Values>()
    for (const [layer, matrix] of matrices) {
      const { shape, data: values } = await read(matrix)
      tensors.set(`J.${layer}`, { shape, data: divisor === 1 ? values : values.map((sum) => sum / divisor) })
    }
    const blocks = target === null ? null : target + 1
    return { maps: mapsOf(tensors, name), origin: { format: 'jacobian-lens', name, sequences, model: null, blocks } }
  })
}

export function writeJacobianLens(path: string, { info, width, maps }: StoredTransport, type: ExportType) {
  const saved = new Map<string, Saved>([
    ['J', new Map([...maps].map(([layer, { matrix }]) => [layer, { shape: [width, width], data: matrix }]))],
    ['n_prompts', info.fit?.sequences ?? info.origin?.sequences ?? 0],
    ['source_layers', info.layers],
    ['d_model', width],
  ])
  return replaceFile(path, (draft) => torchSave(draft, saved, type))
}
