import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '@shared/failure'
import { describe } from './families'
import { Config, section } from './families/config'
import { sourcesIn, storedShape, type Description, type Source } from './families/family'
import { readJson } from './files'
import { elementCount, floatBytes, type StoredTensor } from './safetensors'
import { storedTensors, weightFiles } from './weight-files'

/** A family's description, matched with the tensors that a folder holds. */
export interface Layout {
  description: Description
  weightPaths: string[]
  embedding: StoredTensor
  /** The embedding itself where no head is stored. */
  head: StoredTensor
  headBias?: StoredTensor
  /** Every other tensor, with the weights that are made from it. */
  body: Map<StoredTensor, Source[]>
  parameters: number
}

export const CONFIG_FILE = 'config.json'
export const ADAPTER_FILE = 'adapter_config.json'
/** Masks and rotary tables, which older checkpoints store and transformers computes anew. */
const BUFFER = /\.(attn|attention)\.(masked_)?bias$|\.rotary_emb\.inv_freq$/

export async function readConfig(folder: string): Promise<Config> {
  const path = join(folder, CONFIG_FILE)
  if (existsSync(join(folder, ADAPTER_FILE))) {
    throw new InputError(`${folder} holds an adapter (${ADAPTER_FILE}). Merge it into its model, and save that.`)
  }
  if (!existsSync(path)) {
    throw new InputError(`${folder} has no ${CONFIG_FILE}. Choose the folder that transformers saved the model in.`)
  }
  return new Config(await readJson(path, section), path)
}

/** Checks the name, type, shape and extent of every tensor, from the headers alone. */
export async function readLayout(folder: string, config: Config): Promise<Layout> {
  const description = describe(config)
  const { architecture, prefixes, positions, blocks, finalNorm, headNames, tied } = description
  const weightPaths = (await weightFiles(folder)).map((name) => join(folder, name))
  const stored = await storedTensors(weightPaths)

  const find = (name: string, shape: readonly number[]) => {
    const tensor = stored.get(name)
    if (!tensor) throw new InputError(`${folder} lacks the tensor ${name}. Download or save the whole model again.`)
    floatBytes(tensor)
    if (tensor.shape.join() === shape.join()) return tensor
    throw new InputError(
      `${tensor.path}: the tensor ${name} has the shape [${tensor.shape.join(', ')}], but ${CONFIG_FILE} ` +
        `implies [${shape.join(', ')}]. Use the ${CONFIG_FILE} that was saved with these weights.`,
    )
  }

  const sources = sourcesIn([positions, blocks, finalNorm])
  const prefix = prefixes.find((each) => sources.some(({ name }) => stored.has(each + name))) ?? prefixes[0]!
  const body = new Map<StoredTensor, Source[]>()
  for (const source of sources) {
    const tensor = find(prefix + source.name, storedShape(source))
    body.set(tensor, [...(body.get(tensor) ?? []), source])
  }

  // Either of two tied tables stands in for the other.
  const table = [architecture.vocabulary, architecture.width]
  const embeddingName = prefix + description.embedding
  const headModule = headNames.find((name) => stored.has(`${name}.weight`) || stored.has(`${name}.bias`))
  const headName = `${headModule ?? headNames[0]}.weight`
  const embedding = find(tied && !stored.has(embeddingName) && stored.has(headName) ? headName : embeddingName, table)
  const head = tied && !stored.has(headName) ? embedding : find(headName, table)
  const headBias = stored.has(`${headModule}.bias`) ? find(`${headModule}.bias`, table.slice(0, 1)) : undefined

  // Heads for other tasks and vision towers may lie beside the model, but a stranger within it would change its output.
  const modules = [description.embedding, ...sources.map(({ name }) => name)].map((name) => name.split('.')[0])
  const inside = [...new Set(modules)].map((module) => `${prefix}${module}.`)
  for (const [name, tensor] of stored) {
    if (tensor === embedding || body.has(tensor) || BUFFER.test(name)) continue
    if (!inside.some((start) => name.startsWith(start))) continue
    throw new InputError(
      `${tensor.path} has the tensor ${name}, for which ${CONFIG_FILE} describes no use. ` +
        `Use the ${CONFIG_FILE} that was saved with these weights, or remove the tensor.`,
    )
  }

  const counted = [embedding, ...(tied ? [] : [head]), ...(headBias ? [headBias] : []), ...body.keys()]
  const parameters = counted.reduce((sum, { shape }) => sum + elementCount(shape), 0)
  return { description, weightPaths, embedding, head, headBias, body, parameters }
}
