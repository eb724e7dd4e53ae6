import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { elementCount } from '../safetensors'
import { Config } from './config'
import { sourcesIn } from './family'
import { describe } from './index'

const cases = readFileSync('tests/fixtures/configs.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
const described = (values) => describe(new Config(values, 'config.json'))
const bits = (value) => new Int32Array(Float32Array.of(value).buffer)[0]

test.each(cases.map((each) => [JSON.stringify(each.config), each]))('reads %s as transformers does', (_, expected) => {
  const { architecture, blocks, tied } = described(expected.config)
  expect({
    context: architecture.context,
    epsilon: architecture.norm.epsilon,
    softcaps: [architecture.attentionSoftcap, architecture.finalSoftcap],
    tied,
    embedding: [architecture.vocabulary, architecture.width],
    firstBlock: sourcesIn(blocks[0]).reduce((sum, { shape }) => sum + elementCount(shape), 0),
  }).toEqual({ ...expected, config: undefined, kinds: undefined, layers: undefined })

  expect(architecture.attention).toHaveLength(expected.layers.length)
  architecture.attention.forEach(({ scale, window, rotary }, layer) => {
    const kind = expected.kinds[expected.layers[layer]]
    expect(scale).toBeCloseTo(kind.scale, 12)
    expect(window).toBe(kind.window)
    expect(rotary && rotary.scale).toBe(kind.rotaryScale && Math.fround(kind.rotaryScale))
    expect(rotary && rotary.frequencies.map(bits)).toEqual(kind.frequencies && kind.frequencies.map(bits))
  })
})

test.each([
  ['"mamba" is not supported', { model_type: 'mamba' }],
  ['"constructor" is not supported', { model_type: 'constructor' }],
  ['model_type is missing', {}],
  ['quantised (gptq)', { model_type: 'llama', quantization_config: { quant_method: 'gptq' } }],
  ['quantised (quantization)', { model_type: 'qwen3', quantization: { bits: 4 } }],
  ['quantised (fp8)', { model_type: 'gemma3', text_config: { quantization_config: { quant_method: 'fp8' } } }],
  ['"dynamic" is not supported', { model_type: 'llama', rope_scaling: { type: 'dynamic', factor: 2 } }],
  ['"longrope" is not supported', { model_type: 'gpt_neox', rope_parameters: { rope_type: 'longrope' } }],
  ['low_freq_factor is missing', { model_type: 'llama', rope_scaling: { rope_type: 'llama3', factor: 8 } }],
  ['partial_rotary_factor is 0.5', { model_type: 'llama', partial_rotary_factor: 0.5 }],
  ['for each layer type', { model_type: 'qwen3', rope_parameters: { full_attention: { rope_theta: 5 } } }],
  ['rope_theta', { model_type: 'gemma3_text', rope_parameters: { rope_theta: 5 } }],
  ['hidden_act is "relu2"', { model_type: 'llama', hidden_act: 'relu2' }],
  ['add_cross_attention', { model_type: 'gpt2', add_cross_attention: true }],
  ['use_bidirectional_attention', { model_type: 'gemma3_text', use_bidirectional_attention: true }],
  ['is_causal', { model_type: 'llama', is_causal: false }],
  ['"chunked_attention"', { model_type: 'qwen2', num_hidden_layers: 1, layer_types: ['chunked_attention'] }],
  ['each of the 26 layers', { model_type: 'gemma2', layer_types: ['full_attention'] }],
  ['no sliding_window', { model_type: 'qwen2', num_hidden_layers: 1, layer_types: ['sliding_attention'] }],
  ['head_dim is 8', { model_type: 'gpt_neox', head_dim: 8 }],
  ['32 / 5', { model_type: 'llama', num_key_value_heads: 5 }],
  ['n_layer is "12"', { model_type: 'gpt2', n_layer: '12' }],
])('refuses by name: %s', (message, config) => {
  expect(() => described(config)).toThrow(
    expect.objectContaining({ name: 'InputError', message: expect.stringContaining(message) }),
  )
})
