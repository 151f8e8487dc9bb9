# Makes the benchmark's app for the iOS simulator and for Android.
#   eas workflow:run .eas/workflows/bench-build.yml
name: Build the benchmark app

on:
  workflow_dispatch: {}
  push:
    branches: [main]
    paths: ['suites/app/**']

defaults:
  tools:
    node: '24'

jobs:
  ios:
    type: build
    params: { platform: ios, profile: bench }

  android:
    type: build
    params: { platform: android, profile: bench }
