import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { InputError } from '@shared/failure'
import { readJson } from './files'
import { openSafetensors, type StoredTensor } from './safetensors'

export const SINGLE_FILE = 'model.safetensors'
export const INDEX_FILE = 'model.safetensors.index.json'
export const CONVERT_TO_SAFETENSORS =
  'Lensbench reads only safetensors: load the model in transformers, and save it again with save_pretrained().'

const indexSchema = z.object({
  weight_map: z.record(
    z.string(),
    z.string().regex(/^[^/\\:\0]+\.safetensors$/, "A shard must be a .safetensors file in the model's own folder"),
  ),
})

/** The names of the files that hold the weights. As in transformers, a single file comes before an index. */
export async function weightFiles(folder: string): Promise<string[]> {
  if (existsSync(join(folder, SINGLE_FILE))) return [SINGLE_FILE]
  if (existsSync(join(folder, INDEX_FILE))) {
    const { weight_map } = await readJson(join(folder, INDEX_FILE), indexSchema)
    return [...new Set(Object.values(weight_map))].sort()
  }
  const other = (await readdir(folder)).find((name) => /^pytorch_model.*\.bin$|\.(pth?|ckpt|gguf)$/.test(name))
  throw new InputError(
    other
      ? `${folder} has its weights only as ${other}. ${CONVERT_TO_SAFETENSORS}`
      : `${folder} has no weights: neither ${SINGLE_FILE} nor ${INDEX_FILE}. Download or copy the model again.`,
  )
}

export async function storedTensors(paths: string[]): Promise<Map<string, StoredTensor>> {
  const all = new Map<string, StoredTensor>()
  for (const path of paths) {
    for (const [name, tensor] of (await openSafetensors(path)).tensors) {
      const twin = all.get(name)
      if (twin) throw new InputError(`The tensor ${name} is in both ${twin.path} and ${path}. Save the model again.`)
      all.set(name, tensor)
    }
  }
  return all
}
