declare module 'lerc' {
  const lerc: {
    decode(
      input: ArrayBufferLike,
      options: { returnPixelInterleavedDims: boolean },
    ): { pixels: ArrayBufferView[]; mask?: Uint8Array | null };
  };
  export default lerc;
}
