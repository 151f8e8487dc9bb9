// With TIMETRIAL_FAULTS=1 the app gets faults/rules.ts in place of src/rules.ts. The swap is made
// in the resolver because Metro caches transforms, not resolutions: neither build can leak into the other.
import path from 'node:path';
import { getDefaultConfig } from 'expo/metro-config';

const root = process.cwd();
const correct = path.join(root, 'src', 'rules.ts');
const faulty = path.join(root, 'faults', 'rules.ts');
const config = getDefaultConfig(root);

const withFaults: typeof config = {
  ...config,
  resolver: {
    ...config.resolver,
    resolveRequest(context, name, platform) {
      const found = context.resolveRequest(context, name, platform);
      const swap = found.type === 'sourceFile' && found.filePath === correct && context.originModulePath !== faulty;
      return swap ? { type: 'sourceFile', filePath: faulty } : found;
    },
  },
};

export default process.env.TIMETRIAL_FAULTS === '1' ? withFaults : config;
