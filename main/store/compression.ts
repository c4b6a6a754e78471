import { promisify } from 'node:util';
import { constants, zstdCompress, zstdDecompress } from 'node:zlib';

const MAX_CHUNK_BYTES = 2 ** 25;
// One output buffer that holds a whole tile makes it one trip to the thread pool.
const chunkSize = 2 ** 20 + 2 ** 12;

const params = { [constants.ZSTD_c_compressionLevel]: 1, [constants.ZSTD_c_checksumFlag]: 1 };

export function compress(bytes: Uint8Array): Promise<Buffer> {
  return promisify(zstdCompress)(bytes, { chunkSize, params });
}

export function decompress(data: Uint8Array): Promise<Buffer> {
  return promisify(zstdDecompress)(data, { chunkSize, maxOutputLength: MAX_CHUNK_BYTES });
}
