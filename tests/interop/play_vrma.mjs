// Plays a VRM animation on an avatar with three-vrm, and prints the face's morph weights at 60 frames a second.
import { readFileSync } from "node:fs";
import process from "node:process";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { createVRMAnimationClip, VRMAnimationLoaderPlugin } from "@pixiv/three-vrm-animation";
import { AnimationMixer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const loader = new GLTFLoader()
  .register((parser) => new VRMLoaderPlugin(parser))
  .register((parser) => new VRMAnimationLoaderPlugin(parser));
const [avatar, animation] = await Promise.all(
  process.argv.slice(2).map((path) => loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, "")),
);

const { vrm } = avatar.userData;
const clip = createVRMAnimationClip(animation.userData.vrmAnimations[0], vrm);
const mixer = new AnimationMixer(vrm.scene);
mixer.clipAction(clip).play();
const face = vrm.scene.getObjectByProperty("isMesh", true);
const frames = Array.from({ length: Math.round(clip.duration * 60) }, (_, frame) => {
  mixer.setTime(frame / 60);
  vrm.update(1 / 60);
  return [...face.morphTargetInfluences];
});
process.stdout.write(JSON.stringify(frames));
