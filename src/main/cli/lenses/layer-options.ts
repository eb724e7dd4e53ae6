// Options that say where in the residual stream a command works.
import { InvalidArgumentError, Option } from 'commander'
import { parseBand } from '@shared/protocols'

export const layersOption = (description: string) =>
  new Option('--layers <first-last>', description).argParser((text) => {
    const band = parseBand(text)
    if (!band) throw new InvalidArgumentError('Give the first and the last layer, as in 3-8, or one layer.')
    return band
  })

export const positionsOption = (description: string) => new Option('--positions <place...>', description)
