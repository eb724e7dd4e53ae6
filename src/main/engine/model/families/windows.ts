import { z } from 'zod'
import { layerCount, size, type Config } from './config'

/** Each block's window, or null. `layer_types` says which blocks slide; without it, `slides` does. */
export function readWindows(config: Config, slides: (layer: number) => boolean): (number | null)[] {
  const { num_hidden_layers: layers } = config.read({ num_hidden_layers: layerCount })
  const { layer_types: types, sliding_window: window } = config.read({
    layer_types: z
      .array(z.enum(['full_attention', 'sliding_attention']))
      .length(layers, `Give one type for each of the ${layers} layers`)
      .nullish(),
    sliding_window: size.nullable(),
  })
  return Array.from({ length: layers }, (_, layer) => {
    if (!(types ? types[layer] === 'sliding_attention' : slides(layer))) return null
    if (window) return window
    throw config.refusal(`layer ${layer} has sliding attention, but no sliding_window is in use. Set one.`)
  })
}
