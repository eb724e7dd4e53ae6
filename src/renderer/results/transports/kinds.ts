import { h } from 'vue'
import type { TransportFit } from '@shared/transports'
import { counted } from '../../text/numbers'
import { transportSetting, type Setting } from '../../text/settings'
import type { KindDisplays } from '../kind'
import ConvergenceFigure from './ConvergenceFigure.vue'

function fitSettings({ corpus, sequences, skipped, tokens, skipFirst, training }: TransportFit): Setting[] {
  const settings: Setting[] = [
    ['Corpus', corpus.name],
    ['Sequences', `${sequences} used, ${skipped} skipped`],
    ['Tokens', `${tokens}, skipping the first ${skipFirst}`],
  ]
  if (!training) return settings
  return [...settings, ['Training', `${counted(training.epochs, 'epoch')} at learning rate ${training.learningRate}`]]
}

export const transportKinds: KindDisplays = {
  fit: {
    view: 'transports',
    settings: ({ result: { transport } }) => [...fitSettings(transport.fit!), transportSetting(transport)],
    figures: ({ result }) => h(ConvergenceFigure, { fit: result.transport.fit }),
  },
}
