import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Tokenizer as Pipeline } from '@huggingface/tokenizers'
import { z } from 'zod'
import { InputError } from '@shared/failure'
import type { Tokenizer } from '../../prompts/tokenizer'
import { addedTokenFinder } from './added-tokens'
import type { Config } from './families/config'
import { readJson } from './files'
import { byteLevelText, sentencePieceText } from './token-text'
import { pipelineSchema } from './tokenizer-pipeline'

export const TOKENIZER_FILE = 'tokenizer.json'
export const TOKENIZER_CONFIG_FILE = 'tokenizer_config.json'

const settingsSchema = z.object({
  bos_token: z.union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)]).nullish(),
})

const bosId = { bos_token_id: z.int().nullish() }

type Steps = z.output<typeof pipelineSchema>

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
  const pipeline = buildPipeline(steps, path)
  const added = new Map(steps.added_tokens.map(({ id, content }) => [id, content]))
  const byteLevel = JSON.stringify([steps.pre_tokenizer, steps.decoder]).includes('"ByteLevel"')

  const text = (id: number) => {
    const piece = added.get(id) ?? pipeline.id_to_token(id)
    if (piece === undefined) return `<unused ${id}>`
    return byteLevel ? (added.get(id) ?? byteLevelText(piece)) : sentencePieceText(piece)
  }
  const idsOf = encoder(pipeline, steps.added_tokens)
  const encode = (input: string) => {
    const ids = idsOf(input)
    const stray = ids.findIndex((id) => !(id < vocabulary))
    if (stray < 0) return ids
    throw new InputError(
      `The token ${JSON.stringify(text(ids[stray]!))} is not among the model's ${vocabulary}. ` +
        `Take it out of the text, or check that ${path} belongs to this model.`,
    )
  }
  const idOf = (piece: string) =>
    steps.added_tokens.find(({ content }) => content === piece)?.id ?? pipeline.token_to_id(piece)
  const bos = await readBos(folder, config, idOf, vocabulary)
  return { encode, token: (id) => ({ id, text: text(id) }), bos, vocabulary, context }
}

function buildPipeline(steps: Steps, path: string): Pipeline {
  try {
    const bare = { ...steps, added_tokens: [], post_processor: null, decoder: null }
    return new Pipeline(bare, { unk_token: steps.model.unk_token })
  } catch (error) {
    throw new InputError(`${path} cannot be used (${(error as Error).message}). Download or save it again.`)
  }
}

const mostWordsKept = 100_000
const longestWordKept = 64

/** Some added tokens are looked for in the text as it was given, and the others in what is left, once normalised. */
function encoder({ normalizer, pre_tokenizer, model }: Pipeline, added: Steps['added_tokens']) {
  const normalise = (text: string) => normalizer?.normalize(text) ?? text
  const findAsGiven = addedTokenFinder(added.filter(({ normalized }) => !normalized))
  const findNormalised = addedTokenFinder(
    added.filter(({ normalized }) => normalized).map((token) => ({ ...token, content: normalise(token.content) })),
  )
  // Only the first step may depend on a piece's place, so what the others make of a word is worked out once.
  const [first, ...later] = (pre_tokenizer as unknown as { tokenizers: NonNullable<typeof pre_tokenizer>[] }).tokenizers
  const words = new Map<string, number[]>()
  const idsOf = (word: string) => {
    let ids = words.get(word)
    if (ids) return ids
    const pieces = model!._call(later.reduce((parts, step) => step.pre_tokenize(parts), [word]))
    ids = pieces.map((piece) => model!.tokens_to_ids.get(piece) ?? model!.unk_token_id!)
    if (words.size >= mostWordsKept) words.clear()
    if (word.length <= longestWordKept) words.set(word, ids)
    return ids
  }
  return (text: string): number[] =>
    findAsGiven(text)
      .flatMap((part) => (typeof part === 'number' ? part : findNormalised(normalise(part))))
      .flatMap((part, section_index) => {
        if (typeof part === 'number') return part
        return (first?.pre_tokenize(part, { section_index }) ?? [part]).flatMap(idsOf)
      })
}

async function readBos(
  folder: string,
  config: Config,
  idOf: (piece: string) => number | undefined,
  vocabulary: number,
): Promise<number | null> {
  const path = join(folder, TOKENIZER_CONFIG_FILE)
  const { bos_token: named } = existsSync(path) ? await readJson(path, settingsSchema) : {}
  if (named === null) return null
  const { bos_token_id, text_config } = config.read({ ...bosId, text_config: z.object(bosId).nullish() })
  const id = named === undefined ? (bos_token_id ?? text_config?.bos_token_id) : idOf(named)
  if (typeof id === 'number' && id >= 0 && id < vocabulary) return id
  if (named === undefined && typeof id !== 'number') return null
  const setting = named === undefined ? `${config.place}: bos_token_id ${id}` : `${path}: bos_token "${named}"`
  throw new InputError(`${setting} is not among the model's ${vocabulary} tokens. Correct it, or set it to null.`)
}
