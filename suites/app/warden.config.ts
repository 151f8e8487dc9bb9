// Tells warden how to build the benchmark's app. Its cache key is Expo's fingerprint, which
// fingerprint.config.cjs extends to the JavaScript.
const id = 'dev.timetrial.example';

export default {
  projects: [
    {
      name: 'timetrial-example',
      bundleId: { ios: id, android: id },
      eas: false,
      variants: {
        bench: {
          eas: { profile: 'bench', workflow: '.eas/workflows/bench-build.yml', trigger: false },
          build: {
            configuration: 'Release',
            ios: 'npx expo run:ios --configuration Release --device generic --no-bundler',
            android:
              'npx expo prebuild --platform android --no-install && cd android && ./gradlew :app:assembleRelease',
          },
        },
      },
    },
  ],
};
