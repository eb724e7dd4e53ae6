// tuned-lens saves a folder with `config.json` and `params.pt`, which holds `{i}.weight` and `{i}.bias` without the
// identity. Its `i` reads the input of block `i`, so it is our layer `i − 1`, and we have no use for its entry 0.
import { existsSync } from 'node:fs'
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { InputError } from '@shared/failure'
import type { ExportType } from '@shared/transports'
import { replaceFile } from '../../../files/replace-file'
import { parseModelId } from '../../hub/model-id'
import { readJson } from '../../model/files'
import { range } from '../../tensor/shape'
import { mapsOf, type StoredTransport, type Values } from '../stored'
import type { Imported } from './imported'
import { fieldsOf, torchLoad, TorchTensor } from './torch-load'
import { torchSave, type Saved } from './torch-save'

export const tunedLensFiles = { config: 'config.json', params: 'params.pt' }

const lensType = 'linear_tuned_lens'
const configSchema = z.object({
  base_model_name_or_path: z.string().nullish(),
  d_model: z.int().min(1),
  num_hidden_layers: z.int().min(2),
  bias: z.boolean().default(true),
  lens_type: z.literal(lensType, 'Only a linear tuned lens can be read').optional(),
})

export async function readTunedLens(folder: string, name: string): Promise<Imported> {
  const config = await readJson(join(folder, tunedLensFiles.config), configSchema)
  const { d_model: width, num_hidden_layers: blocks } = config
  return torchLoad(join(folder, tunedLensFiles.params), name, async (saved, read) => {
    const unread = new Map(Object.entries(fieldsOf(saved)))
    const refuse = (cause: string) =>
      new InputError(
        `${name}: ${tunedLensFiles.params} ${cause}, and ${tunedLensFiles.config} describes ${blocks} linear ` +
          'translators. Use both files of one lens, as TunedLens.save writes them.',
      )
    const take = (key: string) => {
      const tensor: unknown = unread.get(key)
      if (!(tensor instanceof TorchTensor)) throw refuse(`has no ${key}`)
      unread.delete(key)
      return read(tensor)
    }
    const tensors = new Map<string, Values>()
    const noBias = { shape: [width], data: new Float32Array(width) }
    for (const entry of range(1, blocks)) {
      tensors.set(`A.${entry - 1}`, await take(`${entry}.weight`))
      tensors.set(`b.${entry - 1}`, config.bias ? await take(`${entry}.bias`) : noBias)
    }
    const stranger = [...unread.keys()].find((key) => key !== '0.weight' && key !== '0.bias')
    if (stranger !== undefined) throw refuse(`has ${stranger}`)
    const model = config.base_model_name_or_path || null
    return { maps: mapsOf(tensors, name), origin: { format: 'tuned-lens', name, sequences: null, model, blocks } }
  })
}

export async function writeTunedLens(folder: string, { info, width, maps }: StoredTransport, type: ExportType) {
  const absent = info.layers.findIndex((layer, place) => layer !== place)
  if (absent >= 0)
    throw new InputError(`tuned-lens needs every layer, and this lens has no layer ${absent}. Use a whole lens.`)
  const [configPath, paramsPath] = [join(folder, tunedLensFiles.config), join(folder, tunedLensFiles.params)]
  if (existsSync(configPath) && !existsSync(paramsPath))
    throw new InputError(`${configPath} is not a tuned lens's, and would be replaced. Choose another folder.`)

  // Entry 0 is all zeros, which is the logit lens on the embeddings.
  const entries = [{ matrix: new Float32Array(width ** 2), bias: new Float32Array(width) }, ...maps.values()]
  const saved = new Map<string, Saved>()
  entries.forEach(({ matrix, bias }, entry) => {
    saved.set(`${entry}.weight`, { shape: [width, width], data: matrix })
    saved.set(`${entry}.bias`, { shape: [width], data: bias! })
  })
  const source = info.model?.source ?? info.origin?.model ?? ''
  const id = parseModelId(source)
  const config = {
    base_model_name_or_path: id?.repository ?? source,
    d_model: width,
    num_hidden_layers: entries.length,
    bias: true,
    base_model_revision: id && id.revision !== 'main' ? id.revision : null,
    unembed_hash: null,
    lens_type: lensType,
  }
  await replaceFile(paramsPath, async (draft) => {
    await mkdir(folder, { recursive: true })
    await torchSave(draft, saved, type)
    // Else a stop between the two files would leave these weights under another lens's config.
    await rm(configPath, { force: true })
  })
  await replaceFile(configPath, (draft) => writeFile(draft, `${JSON.stringify(config, null, 2)}\n`, { flush: true }))
}
