const LF = 0x0a;
const SPACE = 0x20;
const HASH = 0x23;
const NINE = 0x39;
const SLASH = 0x2f;

/** What starts each line of a survey: "Line 10" or "Tie 20" in Geosoft's XYZ, and ">" in GMT's tables. */
const START = /^ *((line|tie) +[\w.:]{0,9}\d[\w.:]{0,20}|>( [^,;|\t\r\n]*)?)\s?$/im;
/** Geosoft's comments, but for those that may be headings. */
const REMARK = /^\/(\/|[^a-z]*$)/i;

const decoder = new TextDecoder();

export function hasSurveyLines(start: Uint8Array): boolean {
  return START.test(decoder.decode(start));
}

/** Some whole lines as a plain table. Each keeps its number, and Geosoft's headings become a comment. */
export function asOneTable(lines: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(lines);
  for (let start = 0, end; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(LF, start);
    if (end < 0) end = bytes.length;
    while (bytes[start] === SPACE) start++;
    if (bytes[start] <= NINE && bytes[start] !== SLASH) continue;
    const text = decoder.decode(bytes.subarray(start, end)).trimEnd();
    if (text.includes('\r')) continue;
    if (START.test(text) || REMARK.test(text)) bytes.fill(SPACE, start, end);
    else if (bytes[start] === SLASH) bytes[start] = HASH;
  }
  return bytes;
}
