version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - misspell
    - unconvert
  settings:
    # The directions of docs/architecture.md. An allowed prefix is an exception to a denied one; $ ends a whole path.
    depguard:
      rules:
        model:
          list-mode: lax
          files:
            - "${config-path}/model/**"
            - "${config-path}/assets/**"
            - "!$test"
          deny:
            - {pkg: unmask/app, desc: "model is below the pictures and the app"}
            - {pkg: unmask/canvas, desc: "model is below the pictures and the app"}
            - {pkg: unmask/charts, desc: "model is below the pictures and the app"}
            - {pkg: fyne.io, desc: "model is below the pictures and the app"}
        helpers:
          list-mode: lax
          files:
            - "${config-path}/model/internal/{parallel,stats,valid}/**"
            - "${config-path}/model/{safefile,table,textfile,undo,userdir}/**"
            - "!$test"
          allow:
            - unmask/model/safefile
            - unmask/model/textfile
          deny:
            - {pkg: unmask/, desc: "helpers know no puzzle and no network"}
        engine:
          list-mode: lax
          files:
            - "${config-path}/model/internal/engine/**"
            - "!$test"
          allow:
            - unmask/model/internal/engine/
          deny:
            - {pkg: unmask/, desc: "the engine imports only itself"}
        grids:
          list-mode: lax
          files:
            - "${config-path}/model/{compute,diffusion,modelfile,nets,train}/**"
            - "!$test"
          allow:
            - unmask/assets
            - unmask/model$
            - unmask/model/compute
            - unmask/model/internal/
            - unmask/model/modelfile
            - unmask/model/nets
            - unmask/model/safefile
            - unmask/model/table
            - unmask/model/textfile
            - unmask/model/undo
            - unmask/model/userdir
          deny:
            - {pkg: unmask/, desc: "these know grids of tokens, not puzzles"}
        sokoban:
          list-mode: lax
          files:
            - "${config-path}/model/sokoban/**"
            - "!${config-path}/model/sokoban/edit/**"
            - "!$test"
          allow:
            - unmask/model/sokoban
            - unmask/model/internal/depth
            - unmask/model/internal/twin
            - unmask/model/internal/parallel
            - unmask/model/internal/stats
            - unmask/model/internal/valid
            - unmask/model/safefile
            - unmask/model/table
            - unmask/model/textfile
            - unmask/model/undo
            - unmask/model/userdir
          deny:
            - {pkg: unmask/, desc: "a puzzle's rules need no network and no other puzzle"}
        maze:
          list-mode: lax
          files:
            - "${config-path}/model/maze/*.go"
            - "!$test"
          allow:
            - unmask/model/internal/parallel
            - unmask/model/internal/stats
            - unmask/model/internal/valid
            - unmask/model/safefile
            - unmask/model/table
            - unmask/model/textfile
            - unmask/model/undo
            - unmask/model/userdir
          deny:
            - {pkg: unmask/, desc: "a puzzle's rules need no network and no other puzzle"}
        arena:
          list-mode: lax
          files:
            - "${config-path}/model/arena/**"
            - "!$test"
          allow:
            - unmask/model/arena
            - unmask/model/sokoban$
            - unmask/model/internal/parallel
            - unmask/model/internal/stats
            - unmask/model/internal/valid
            - unmask/model/safefile
            - unmask/model/table
            - unmask/model/textfile
            - unmask/model/undo
            - unmask/model/userdir
          deny:
            - {pkg: unmask/, desc: "the arena needs Sokoban's board, and no network"}
        measures:
          list-mode: lax
          files:
            - "${config-path}/model/metrics/**"
            - "!$test"
          allow:
            - unmask/assets
            - unmask/model/sokoban
            - unmask/model/internal/parallel
            - unmask/model/internal/stats
            - unmask/model/internal/valid
            - unmask/model/safefile
            - unmask/model/table
            - unmask/model/textfile
            - unmask/model/undo
            - unmask/model/userdir
          deny:
            - {pkg: unmask/, desc: "Sokoban's measures need no network and no other puzzle"}
        generate:
          list-mode: lax
          files:
            - "${config-path}/model/generate/**"
            - "${config-path}/model/sokoban/edit/**"
            - "!$test"
          deny:
            - {pkg: unmask/model/agent, desc: "this is Sokoban's, and below the studies"}
            - {pkg: unmask/model/arena, desc: "this is Sokoban's, and below the studies"}
            - {pkg: unmask/model/maze, desc: "this is Sokoban's, and below the studies"}
            - {pkg: unmask/model/bench, desc: "this is Sokoban's, and below the studies"}
            - {pkg: unmask/model/compare, desc: "this is Sokoban's, and below the studies"}
            - {pkg: unmask/model/presets, desc: "this is Sokoban's, and below the studies"}
        network:
          list-mode: lax
          files:
            - "${config-path}/model/generate/internal/**"
            - "!$test"
          allow:
            - unmask/model/diffusion
            - unmask/model/internal/
            - unmask/model/modelfile
            - unmask/model/nets
            - unmask/model/sokoban$
          deny:
            - {pkg: unmask/, desc: "the network is below generate and its training"}
        mazenet:
          list-mode: lax
          files:
            - "${config-path}/model/maze/mazenet/**"
            - "!$test"
          allow:
            - unmask/model/compute
            - unmask/model/diffusion
            - unmask/model/internal/
            - unmask/model/maze$
            - unmask/model/modelfile
            - unmask/model/nets
            - unmask/model/train
          deny:
            - {pkg: unmask/, desc: "this is the maze's, and below the studies"}
        agent:
          list-mode: lax
          files:
            - "${config-path}/model/agent/**"
            - "!$test"
          allow:
            - unmask/model/agent
            - unmask/model/arena
            - unmask/model/compute
            - unmask/model/internal/
            - unmask/model/modelfile
            - unmask/model/nets
            - unmask/model/train
          deny:
            - {pkg: unmask/, desc: "this is the arena's, and below the studies"}
        results:
          list-mode: lax
          files:
            - "${config-path}/model/generate/sample/**"
            - "${config-path}/model/agent/result/**"
            - "!$test"
          allow:
            - unmask/model/arena$
            - unmask/model/diffusion
            - unmask/model/sokoban$
            - unmask/model/sokoban/level
          deny:
            - {pkg: unmask/, desc: "plain results need no network"}
        canvas:
          list-mode: lax
          files:
            - "${config-path}/canvas/**"
            - "!$test"
          allow:
            - unmask/canvas
            - unmask/model/arena$
            - unmask/model/arena/pixel
            - unmask/model/generate/sample
            - unmask/model/maze$
            - unmask/model/sokoban$
          deny:
            - {pkg: unmask/, desc: "pictures need rules and plain results alone"}
        charts:
          list-mode: lax
          files:
            - "${config-path}/charts/**"
            - "!$test"
          allow:
            - unmask/model/agent/result
            - unmask/model/compare
            - unmask/model/metrics
            - unmask/model/safefile
            - unmask/model/table
            - unmask/model/train
          deny:
            - {pkg: unmask/, desc: "charts draw results, and run nothing"}
        views:
          list-mode: lax
          files:
            - "${config-path}/app/internal/{cli,ui,view,window}/**"
            - "!$test"
          deny:
            - {pkg: unmask/app/internal/view/, desc: "no view imports another, nor does what they stand on"}
  exclusions:
    presets:
      - std-error-handling
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
