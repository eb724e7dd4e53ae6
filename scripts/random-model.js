// Writes a bfloat16 checkpoint with random weights in the shape of a real model, to measure time and memory with.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { runnerImport } from 'vite'
import { packageRoot } from '../bin/runtime/package.js'

/** @typedef {{ shape: number[], mean: number, deviation: number }} RandomTensor */

/** @type {Record<string, Record<string, unknown>>} Absent keys have transformers' defaults. */
const CONFIGS = {
  gpt2: { model_type: 'gpt2' },
  'qwen2.5-1.5b': {
    model_type: 'qwen2',
    hidden_size: 1536,
    intermediate_size: 8960,
    num_hidden_layers: 28,
    num_attention_heads: 12,
    num_key_value_heads: 2,
    rope_theta: 1e6,
    tie_word_embeddings: true,
  },
  'gemma-3-1b': {
    model_type: 'gemma3_text',
    vocab_size: 262144,
    hidden_size: 1152,
    intermediate_size: 6912,
    num_attention_heads: 4,
    num_key_value_heads: 1,
    max_position_embeddings: 32768,
    sliding_window: 512,
  },
  'qwen3-0.6b': {
    model_type: 'qwen3',
    hidden_size: 1024,
    intermediate_size: 3072,
    num_hidden_layers: 28,
    num_attention_heads: 16,
    num_key_value_heads: 8,
    rope_theta: 1e6,
    tie_word_embeddings: true,
  },
  'pythia-410m': {
    model_type: 'gpt_neox',
    vocab_size: 50304,
    hidden_size: 1024,
    intermediate_size: 4096,
    num_hidden_layers: 24,
    num_attention_heads: 16,
  },
}
const BOS = '<|endoftext|>'
const CHUNK = 2 ** 22

const [name = '', folder] = process.argv.slice(2)
if (!Object.hasOwn(CONFIGS, name) || !folder) {
  console.error(`Usage: node scripts/random-model.js ${Object.keys(CONFIGS).join('|')} FOLDER`)
  process.exit(2)
}

const alias = { '@shared': join(packageRoot, 'src/shared') }
const { module } = await runnerImport(join(packageRoot, 'scripts/random-model-source.ts'), { resolve: { alias } })
const source = /** @type {typeof import('./random-model-source')} */ (module)
const { BYTE_OF, Config, describe, elementCount, sourcesIn, storedShape } = source

/**
 * A matrix keeps the scale of its input, and a gain is near 1.
 * @param {ReturnType<typeof describe>} description
 */
function tensorsOf({ architecture, prefixes: [prefix], embedding, positions, blocks, finalNorm, headNames, tied }) {
  const table = { shape: [architecture.vocabulary, architecture.width], mean: 0, deviation: architecture.width ** -0.5 }
  const tensors = new Map([[prefix + embedding, table]])
  for (const weight of sourcesIn([positions ?? [], blocks, finalNorm])) {
    const shape = storedShape(weight)
    const [, inputs] = shape
    const mean = !inputs && weight.name.endsWith('.weight') ? 1 - (weight.options.offset ?? 0) : 0
    tensors.set(prefix + weight.name, { shape, mean, deviation: inputs ? inputs ** -0.5 : 0.1 })
  }
  return tied ? tensors : tensors.set(`${headNames[0]}.weight`, table)
}

let state = 1
/**
 * Uniform values, two from each step of a xorshift generator, through a table of their bfloat16 bits.
 * @param {RandomTensor} tensor
 */
function* randomValues({ shape, mean, deviation }) {
  const count = elementCount(shape)
  const floats = Float32Array.from({ length: 2 ** 16 }, (_, i) => mean + deviation * 3 ** 0.5 * (i / 2 ** 15 - 1))
  const halves = new Int32Array(floats.buffer).map((bits) => bits >>> 16)
  for (let done = 0; done < count; done += CHUNK) yield randomPairs(Math.min(CHUNK, count - done) / 2, halves)
}

/**
 * @param {number} count
 * @param {Int32Array} halves
 */
function randomPairs(count, halves) {
  const pairs = new Int32Array(count)
  let x = state
  for (let i = 0; i < count; i++) {
    x ^= x << 13
    x ^= x >>> 17
    x ^= x << 5
    pairs[i] = (halves[x & 0xffff] ?? 0) | ((halves[x >>> 16] ?? 0) << 16)
  }
  state = x
  return new Uint8Array(pairs.buffer)
}

/** @param {Map<string, RandomTensor>} tensors */
function* safetensors(tensors) {
  /** @type {Record<string, object>} */
  const entries = { __metadata__: { format: 'pt' } }
  let end = 0
  for (const [name, { shape }] of tensors) {
    entries[name] = { dtype: 'BF16', shape, data_offsets: [end, (end += 2 * elementCount(shape))] }
  }
  const header = JSON.stringify(entries)
  const length = Math.ceil(header.length / 8) * 8
  yield new Uint8Array(BigUint64Array.of(BigInt(length)).buffer)
  yield header.padEnd(length)
  for (const tensor of tensors.values()) yield* randomValues(tensor)
}

/** Every byte is a token, and so is every word of the bundled tasks and corpus, so that each task can be generated. */
function tokenizer() {
  const resources = join(packageRoot, 'resources')
  const files = readdirSync(resources, { recursive: true, encoding: 'utf8' }).filter((file) => /\.jsonl?$/.test(file))
  const words = files.sort().flatMap((file) => readFileSync(join(resources, file), 'utf8').match(/[a-z]+/gi) ?? [])
  const twoDigits = Array.from({ length: 100 }, (_, number) => String(number).padStart(2, '0'))
  const pieces = new Set([BOS, ...BYTE_OF.keys(), ...[...twoDigits, ...words].flatMap((word) => [word, `Ġ${word}`])])
  const byteLevel = { type: 'ByteLevel', add_prefix_space: false, trim_offsets: true, use_regex: true }
  const numbers = { type: 'Split', pattern: { Regex: ' ?[0-9]{1,2}' }, behavior: 'Isolated', invert: false }
  const matching = { single_word: false, lstrip: false, rstrip: false, normalized: false }
  const vocab = Object.fromEntries([...pieces].map((piece, id) => [piece, id]))
  return {
    added_tokens: [{ id: 0, content: BOS, special: true, ...matching }],
    pre_tokenizer: { type: 'Sequence', pretokenizers: [numbers, byteLevel] },
    decoder: byteLevel,
    model: { type: 'BPE', vocab, merges: [], ignore_merges: true },
  }
}

const config = { ...CONFIGS[name], bos_token_id: 0 }
mkdirSync(folder, { recursive: true })
if (readdirSync(folder).length) {
  console.error(`${folder} is not empty, and may hold a real model. Choose a new folder.`)
  process.exit(2)
}
writeFileSync(join(folder, 'config.json'), JSON.stringify(config, null, 2))
writeFileSync(join(folder, 'tokenizer.json'), JSON.stringify(tokenizer()))
await writeFile(join(folder, 'model.safetensors'), safetensors(tensorsOf(describe(new Config(config, name)))))
