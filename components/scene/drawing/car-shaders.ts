import { glslColour, glslVector, TOWARDS_SUN } from "./look";
import { PLACEMENT_GLSL } from "./parts-mesh";
import type { Shaders } from "./world-shaders";

/** The fourth number of a car's tints. */
export const FINISH = { matte: 0, lamp: 1, glass: 2, paint: 3 };

export const CAR: Shaders = {
  vertexShader: `${PLACEMENT_GLSL}
    attribute vec4 tint;
    varying vec4 surface;
    varying vec3 facing;
    varying vec3 sight;
    varying vec2 livery;
    void main() {
      mat4 placed = placement();
      vec4 place = placed * vec4(position, 1.0);
      gl_Position = projectionMatrix * viewMatrix * place;
      surface = tint;
      facing = mat3(placed) * normal;
      sight = place.xyz - cameraPosition;
      livery = vec2(position.y, normal.z);
    }`,
  fragmentShader: `
    uniform float opacity;
    varying vec4 surface;
    varying vec3 facing;
    varying vec3 sight;
    varying vec2 livery;
    void main() {
      vec3 outward = normalize(facing);
      vec3 towards = normalize(sight);
      vec3 sun = ${glslVector(TOWARDS_SUN)};
      float painted = step(${FINISH.paint - 0.5}, surface.a);
      float glossy = step(${FINISH.glass - 0.5}, surface.a);
      float lamp = step(${FINISH.lamp - 0.5}, surface.a) - glossy;

      float stripe = clamp((0.1 - abs(abs(livery.x) - 0.15)) / (fwidth(livery.x) + 1e-4) + 0.5, 0.0, 1.0);
      vec3 colour = mix(surface.rgb, vec3(0.95), stripe * painted * step(0.3, livery.y));
      vec3 light = vec3(0.58, 0.6, 0.66) + 0.12 * outward.z + vec3(0.44, 0.4, 0.31) * max(0.0, dot(outward, sun));
      colour *= mix(light, vec3(1.0), lamp);

      vec3 mirrored = reflect(towards, outward);
      vec3 sky = mix(${glslColour("#eef5fb")}, ${glslColour("#5b9be6")}, clamp(mirrored.z * 1.4, 0.0, 1.0));
      vec3 surroundings = mix(${glslColour("#1d2326")}, sky, smoothstep(-0.12, 0.12, mirrored.z));
      float grazing = 1.0 - abs(dot(towards, outward));
      colour = mix(colour, surroundings, glossy * (0.2 - 0.17 * painted + 0.36 * grazing * grazing * grazing));
      colour += glossy * 0.35 * pow(max(0.0, dot(mirrored, sun)), 14.0);
      gl_FragColor = vec4(colour, opacity);
    }`,
};

/** A soft, rounded patch on a square from -1 to 1. */
export const CAR_SHADOW: Shaders = {
  vertexShader: `
    varying vec2 spot;
    void main() {
      spot = position.xy;
      gl_Position = projectionMatrix * viewMatrix * instanceMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: `
    varying vec2 spot;
    void main() {
      float outside = length(max(abs(spot) - vec2(0.62, 0.3), 0.0) / vec2(0.38, 0.7));
      gl_FragColor = vec4(0.02, 0.03, 0.06, 0.68 * (1.0 - smoothstep(0.35, 1.0, outside)));
    }`,
};
