import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import type { Compiled } from './pipelines.ts';

/** What a shader uses of bind group 0. */
export interface Binding {
  name: string;
  binding: number;
  /** The members of a uniform struct, or a lone uniform itself. A storage buffer has none. */
  uniforms?: { name: string; offset: number; isFloat: boolean }[];
}

const reflected = new WeakMap<Compiled, Binding[]>();

export function bindingsOf(compiled: Compiled): Binding[] {
  const bindings = reflected.get(compiled) ?? reflect(compiled.code);
  reflected.set(compiled, bindings);
  return bindings;
}

function reflect(code: string): Binding[] {
  const { entry, uniforms } = new WgslReflect(code);
  return entry.compute[0].resources.map((resource) => {
    const { name, binding, members, type } = resource;
    if (!uniforms.includes(resource)) return { name, binding };
    const numbers = members?.map((member) => ({
      name: member.name,
      offset: member.offset,
      isFloat: member.type.name === 'f32',
    }));
    return {
      name,
      binding,
      uniforms: numbers ?? [{ name, offset: 0, isFloat: type.name === 'f32' }],
    };
  });
}
