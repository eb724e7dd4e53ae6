import { isUtf8 } from 'node:buffer'

/** Byte-level vocabularies write a printable Latin-1 byte as itself, and the others as U+0100 onwards, in order. */
export const BYTE_OF = new Map<string, number>()
for (let byte = 0, next = 0x100; byte < 256; byte++) {
  const printable = (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte !== 0xad)
  BYTE_OF.set(String.fromCharCode(printable ? byte : next++), byte)
}

export function byteLevelText(piece: string): string {
  const bytes = [...piece].map((character) => BYTE_OF.get(character))
  return bytes.every((byte) => byte !== undefined) ? showBytes(Buffer.from(bytes)) : piece
}

export function sentencePieceText(piece: string): string {
  const byte = /^<0x([0-9A-F]{2})>$/.exec(piece)?.[1]
  return byte ? showBytes(Buffer.from(byte, 'hex')) : piece.replaceAll('▁', ' ')
}

/** Whole characters as text, and each other byte as `<0xE2>`. */
function showBytes(bytes: Buffer): string {
  let text = ''
  for (let at = 0; at < bytes.length;) {
    const length = [1, 2, 3, 4].find((each) => isUtf8(bytes.subarray(at, at + each)))
    text += length ? bytes.toString('utf8', at, at + length) : `<0x${bytes[at]!.toString(16).toUpperCase()}>`
    at += length ?? 1
  }
  return text
}
