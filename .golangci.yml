version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocheckcompilerdirectives
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usetesting
  settings:
    depguard:
      rules:
        core: # What a program that embeds the engine has to download.
          list-mode: strict
          files:
            - "**/geom/*.go"
            - "**/soa/*.go"
            - "**/broadphase/*.go"
            - "**/narrowphase/*.go"
            - "**/solver/*.go"
            - "**/physics/*.go"
            - "${base-path}/internal/**"
            - "!$test"
          allow:
            - $gostd
            - github.com/jostle/jostle
            - github.com/klauspost/cpuid/v2
            - golang.org/x/exp
        level: # A game that reads maps gets the engine, zstd and text encodings, and no layer above.
          list-mode: strict
          files: ["${base-path}/level/**", "!$test"]
          allow:
            - $gostd
            - github.com/jostle/jostle/geom
            - github.com/jostle/jostle/internal
            - github.com/jostle/jostle/level
            - github.com/jostle/jostle/physics
            - github.com/klauspost/compress/zstd
            - golang.org/x/text
        study: # It runs scenes, and draws its report with the standard library alone.
          list-mode: strict
          files: ["${base-path}/study/**", "!$test"]
          allow:
            - $gostd
            - github.com/jostle/jostle/crowd
            - github.com/jostle/jostle/geom
            - github.com/jostle/jostle/physics
            - github.com/jostle/jostle/scene
            - golang.org/x/text
        below-study:
          files: ["${base-path}/crowd/**", "${base-path}/physics/**", "${base-path}/scene/**", "${base-path}/internal/**", "!$test"]
          deny:
            - {pkg: github.com/jostle/jostle/study, desc: it is above scene}
        layers: # Imports point down.
          files: ["${base-path}/internal/**", "!$test"]
          deny:
            - {pkg: github.com/jostle/jostle/physics, desc: the engine's parts are below it}
            - {pkg: github.com/jostle/jostle/level, desc: the engine's parts are below it}
    forbidigo:
      forbid:
        - pattern: ^math\.(A?(Sin|Cos|Tan|sin|cos|tan)h?|Sincos|Atan2|Exp(2|m1)?|Log(2|10|1p)?|Pow|Hypot|Cbrt)$
          msg: its bits differ between platforms; use the portable functions of geom
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: error-naming
        - name: error-return
        - name: error-strings
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-naming
  exclusions:
    rules:
      - path: (_test\.go$|^cmd/|^picture/|^viewer/)
        linters: [forbidigo]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  tests: true
  allow-parallel-runners: true
