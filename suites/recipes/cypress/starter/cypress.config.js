export default {
  e2e: { baseUrl: process.env.BENCH_APP_URL, specPattern: 'tests/*.js', supportFile: false },
};
