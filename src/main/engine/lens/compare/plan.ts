// What a comparison will read, worked out and checked without the model's weights.
import { protocolHash, protocolOf } from '@shared/protocols'
import type { RequestOf } from '@shared/requests'
import { quote, refuseBadRows, type RowFault } from '../../../prompts/row-faults'
import { tokenizePrompts } from '../../../prompts/tokenize'
import type { Model } from '../../model/model'
import { range } from '../../tensor/shape'
import { carryRandomly } from '../../transport/random-j'
import { readTransports } from '../../transport/transport-file'
import { bandOf } from '../band'
import { chooseControls } from './controls'
import { SearchRule } from './search-rule'
import { sidesOf } from './sides'

export async function planComparison(
  { info, tokenizer }: Pick<Model, 'info' | 'tokenizer'>,
  request: RequestOf<'compare'>,
) {
  const { bos, seed, random, draws } = request
  const transports = await readTransports(request.transports, info)
  const rule = new SearchRule(request, bandOf(request.layers, info, transports))
  const drawsOf = transports.map((own) => range(0, draws).map((draw) => carryRandomly(own, random, seed, draw)))

  const { prompts, notes } = tokenizePrompts(request.prompts, tokenizer, { bos, purpose: 'lens' })
  const controls = chooseControls(prompts, seed)
  const faults: RowFault[] = []
  const searches = prompts.map((prompt, index) => ({
    ...sidesOf(prompt, controls[index]!, request.positions, (message) => faults.push({ row: prompt.row, message })),
    // The best of the probes' best spellings is the best of all spellings, which takes one count, not several.
    probes: rule.averages ? prompt.probeSpellings : [prompt.probes],
  }))
  refuseBadRows(`The prompt set ${quote(request.prompts.name)}`, faults)

  const protocol = protocolOf(
    request,
    info,
    transports.map((transport) => transport.info),
  )
  return { protocol, hash: await protocolHash(protocol), transports, rule, drawsOf, prompts, controls, searches, notes }
}
