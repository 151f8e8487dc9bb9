// What every script of these tests may use beside `ui`.

export const $ = (selector) => document.querySelector(selector);

/** JSON in which different values look different. What has no visible content is known by its identity. */
function show(value, identities) {
  const identity = (part) => identities.get(part) ?? identities.set(part, identities.size).get(part);
  const replace = (_, part) => {
    if (part === undefined || typeof part === 'bigint' || (typeof part === 'number' && !isFinite(part))) {
      return `<${typeof part} ${part}>`;
    }
    if (typeof part === 'function' || typeof part === 'symbol') return `<${typeof part} ${identity(part)}>`;
    if (typeof part !== 'object' || part === null || Array.isArray(part)) return part;
    const kind = Object.prototype.toString.call(part).slice(8, -1);
    if (kind === 'Map' || kind === 'Set' || kind.endsWith('Array')) return { [kind]: [...part] };
    if (kind === 'ArrayBuffer') return { [kind]: [...new Uint8Array(part)] };
    if (kind === 'RegExp' || kind === 'Error') return `<${part}>`;
    const prototype = Object.getPrototypeOf(part);
    const isPlain = prototype === null || Object.getPrototypeOf(prototype) === null;
    const isOpaque = !isPlain && ('nodeType' in part || Object.keys(part).length === 0);
    return isOpaque ? `<${kind} ${identity(part)}>` : part;
  };
  return JSON.stringify(value, replace);
}

export function same(actual, expected) {
  const identities = new Map();
  const [got, wanted] = [show(actual, identities), show(expected, identities)];
  if (got !== wanted) throw new Error(`${got} is not ${wanted}`);
}

export async function fails(action, part) {
  const message = await (async () => action())().then(
    () => 'it passed',
    (error) => error.message,
  );
  if (!message.includes(part)) throw new Error(`"${message}" lacks "${part}"`);
}

export function listen(target, types, describe = (event) => event.type) {
  const log = [];
  for (const type of types.split(' ')) target.addEventListener(type, (event) => log.push(describe(event)), true);
  return log;
}
