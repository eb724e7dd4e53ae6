// The JavaScript tokenizer library departs from Python's in some steps, and says nothing. This schema admits only
// steps that agree, and rewrites the others into ones that do.
import { z } from 'zod'

const pattern = z.union([z.object({ String: z.string() }), z.object({ Regex: z.string() })])
const unsupported = { error: 'Lensbench cannot tokenize with this as Python does. Use a model with another tokenizer' }

const normalizer: z.ZodType<object> = z.discriminatedUnion(
  'type',
  [
    z.object({ type: z.enum(['NFC', 'NFD', 'NFKC', 'NFKD']) }),
    z.object({ type: z.literal('Prepend'), prepend: z.string() }),
    // To JavaScript, `$` in a replacement is special.
    z.object({
      type: z.literal('Replace'),
      pattern,
      content: z.string().transform((text) => text.split('$').join('$$')),
    }),
    z.object({ type: z.literal('Sequence'), normalizers: z.lazy(() => z.array(normalizer)) }),
  ],
  unsupported,
)

const character = z.string().regex(/^.$/su, unsupported)

/** The split is a step of its own, so that each word's bytes are mapped once. */
const GPT2_WORDS = String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`

const byteLevel = z
  .object({ type: z.literal('ByteLevel'), add_prefix_space: z.boolean(), use_regex: z.boolean().default(true) })
  .transform((step) => [
    // With a space as its mark, a Metaspace only adds one at the start of a text that has none.
    ...(step.add_prefix_space ? [{ type: 'Metaspace', replacement: ' ', prepend_scheme: 'always', split: false }] : []),
    ...(step.use_regex ? [{ type: 'Split', pattern: { Regex: GPT2_WORDS }, behavior: 'Isolated', invert: false }] : []),
    { type: 'ByteLevel', add_prefix_space: false, use_regex: false },
  ])

/** The library knows only the newer way to ask for no leading space. */
const metaspace = z
  .object({
    type: z.literal('Metaspace'),
    replacement: character,
    add_prefix_space: z.boolean().default(true),
    prepend_scheme: z.enum(['always', 'first', 'never']).default('always'),
    split: z.boolean().default(true),
  })
  .transform(({ add_prefix_space, ...step }) => [add_prefix_space ? step : { ...step, prepend_scheme: 'never' }])

const behavior = z.enum(['Isolated', 'Removed', 'MergedWithPrevious', 'MergedWithNext', 'Contiguous'], unsupported)
const alone = <Step>(step: Step) => [step]

/** As a flat list of steps. */
const preTokenizer: z.ZodType<{ type: string; prepend_scheme?: string }[]> = z.discriminatedUnion(
  'type',
  [
    byteLevel,
    metaspace,
    z.object({ type: z.literal('Split'), pattern, behavior, invert: z.boolean() }).transform(alone),
    z.object({ type: z.literal('Digits'), individual_digits: z.boolean() }).transform(alone),
    z.object({ type: z.enum(['Whitespace', 'WhitespaceSplit']) }).transform(alone),
    z
      .object({ type: z.literal('Sequence'), pretokenizers: z.lazy(() => z.array(preTokenizer)) })
      .transform((step) => step.pretokenizers.flat()),
  ],
  unsupported,
)

// The large tables pass through unread: checking each entry would double the time to open a model.
const vocab = z.custom<object>((value) => typeof value === 'object' && value && !Array.isArray(value), unsupported)
const model = z.discriminatedUnion(
  'type',
  [
    z.looseObject({
      // GPT-2's file is older than this key.
      type: z.literal('BPE').default('BPE'),
      vocab,
      merges: z.custom<unknown[]>(Array.isArray, unsupported),
      unk_token: z.string().nullish(),
      dropout: z.literal(0, unsupported).nullish(),
      continuing_subword_prefix: z.literal('', unsupported).nullish(),
      end_of_word_suffix: z.literal('', unsupported).nullish(),
    }),
    z.object({ type: z.literal('WordLevel'), vocab, unk_token: z.string() }),
  ],
  unsupported,
)

const addedToken = z.object({
  id: z.int().nonnegative(),
  content: z.string(),
  normalized: z.boolean().default(false),
  lstrip: z.boolean().default(false),
  rstrip: z.boolean().default(false),
  single_word: z.literal(false, unsupported).optional(),
})

export const pipelineSchema = z
  .object({
    added_tokens: z.array(addedToken).default([]),
    normalizer: normalizer.nullable().default(null),
    pre_tokenizer: preTokenizer.nullish().transform((steps) => ({ type: 'Sequence', pretokenizers: steps ?? [] })),
    model,
    decoder: z.unknown().optional(),
  })
  .check(({ value, issues }) => {
    // The library cannot tell the text's first piece from others that were split off before this step.
    const at = value.pre_tokenizer.pretokenizers.findIndex((step) => step.prepend_scheme === 'first')
    if (at > 0) {
      issues.push({ code: 'custom', path: ['prepend_scheme'], input: 'first', message: unsupported.error })
    }
  })
