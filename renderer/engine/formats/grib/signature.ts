/** A bulletin's heading may come before the first message. */
const HEADING_BYTES = 1024;

/** Where the first message starts, or −1. It opens with "GRIB", and has its edition in octet 8. */
export function messageIn(bytes: Uint8Array): number {
  for (let at = bytes.indexOf(0x47); at >= 0; at = bytes.indexOf(0x47, at + 1)) {
    const isMarked = bytes[at + 1] === 0x52 && bytes[at + 2] === 0x49 && bytes[at + 3] === 0x42;
    if (isMarked && (bytes[at + 7] === 1 || bytes[at + 7] === 2)) return at;
  }
  return -1;
}

export function isGrib(start: Uint8Array): boolean {
  return messageIn(start.subarray(0, HEADING_BYTES)) >= 0;
}
