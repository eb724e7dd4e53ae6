import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Tokenizer as Pipeline } from '@huggingface/tokenizers'
import { z } from 'zod'
import { InputError } from '@shared/failure'
import type { Tokenizer } from '../../prompts/tokenizer'
import type { Config } from './families/config'
import { readJson } from './files'
import { byteLevelText, sentencePieceText } from './token-text'
import { pipelineSchema } from './tokenizer-pipeline'

export const TOKENIZER_FILE = 'tokenizer.json'
export const TOKENIZER_CONFIG_FILE = 'tokenizer_config.json'

const settingsSchema = z.object({
  bos_token: z.union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)]).nullish(),
})

export function tokenizerPath(folder: string): string {
  const path = join(folder, TOKENIZER_FILE)
  if (existsSync(path)) return path
  throw new InputError(
    `${folder} has no ${TOKENIZER_FILE}. Copy it from the model that this one was trained from, or write it ` +
      'in Python with AutoTokenizer.from_pretrained(model).save_pretrained(folder).',
  )
}

export async function openTokenizer(
  folder: string,
  config: Config,
  { vocabulary, context }: Pick<Tokenizer, 'vocabulary' | 'context'>,
): Promise<Tokenizer> {
  const path = tokenizerPath(folder)
  const steps = await readJson(path, pipelineSchema)
  let pipeline: Pipeline
  try {
    pipeline = new Pipeline({ ...steps, post_processor: null, decoder: null }, { unk_token: steps.model.unk_token })
  } catch (error) {
    throw new InputError(`${path} cannot be used (${(error as Error).message}). Download or save it again.`)
  }
  const added = new Map(steps.added_tokens.map(({ id, content }) => [id, content]))
  const byteLevel = JSON.stringify([steps.pre_tokenizer, steps.decoder]).includes('"ByteLevel"')

  const text = (id: number) => {
    const piece = pipeline.id_to_token(id)
    if (piece === undefined) return `<unused ${id}>`
    return byteLevel ? (added.get(id) ?? byteLevelText(piece)) : sentencePieceText(piece)
  }
  const encode = (input: string) => {
    const { ids, tokens } = pipeline.encode(input, { add_special_tokens: false })
    const stray = ids.findIndex((id) => !(id < vocabulary))
    if (stray < 0) return ids
    throw new InputError(
      `The token ${JSON.stringify(tokens[stray])} is not among the model's ${vocabulary}. ` +
        `Take it out of the text, or check that ${path} belongs to this model.`,
    )
  }
  const bos = await readBos(folder, config, pipeline, vocabulary)
  return { encode, token: (id) => ({ id, text: text(id) }), bos, vocabulary, context }
}

async function readBos(folder: string, config: Config, pipeline: Pipeline, vocabulary: number): Promise<number | null> {
  const path = join(folder, TOKENIZER_CONFIG_FILE)
  const { bos_token: named } = existsSync(path) ? await readJson(path, settingsSchema) : {}
  if (named === null) return null
  const id =
    named === undefined ? config.read({ bos_token_id: z.int().nullish() }).bos_token_id : pipeline.token_to_id(named)
  if (typeof id === 'number' && id >= 0 && id < vocabulary) return id
  if (named === undefined && typeof id !== 'number') return null
  const setting = named === undefined ? `${config.place}: bos_token_id ${id}` : `${path}: bos_token "${named}"`
  throw new InputError(`${setting} is not among the model's ${vocabulary} tokens. Correct it, or set it to null.`)
}
