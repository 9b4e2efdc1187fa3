version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - misspell
    - unconvert
  settings:
    # Imports point down: see docs/architecture.md.
    depguard:
      rules:
        model:
          files: ["${config-path}/model/**", "${config-path}/assets/**", "!$test"]
          deny:
            - {pkg: unmask/app, desc: &screen "model needs no screen"}
            - {pkg: unmask/canvas, desc: *screen}
            - {pkg: unmask/charts, desc: *screen}
            - {pkg: fyne.io, desc: *screen}
        grids:
          list-mode: lax
          files: ["${config-path}/model/{diffusion,train,nn,files,undo,stats,internal}/**", "${config-path}/model/study/*.go", "!$test"]
          deny:
            - {pkg: unmask/model/sokoban, desc: &puzzle "these know grids of tokens, not puzzles"}
            - {pkg: unmask/model/maze, desc: *puzzle}
            - {pkg: unmask/model/arena, desc: *puzzle}
            - {pkg: unmask/model/tiles, desc: *puzzle}
            - {pkg: unmask/model/puzzles, desc: *puzzle}
        views:
          files: ["${config-path}/app/internal/{cli,ui,view,window}/**", "!$test"]
          deny:
            - {pkg: unmask/app/internal/view/, desc: "no view imports another, nor does what they stand on"}
  exclusions:
    presets:
      - std-error-handling
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
