openapi: 3.0.3
info:
  title: handplay
  version: "1"
  description: The HTTP routes of `handplay serve`. The two websockets are described at /v1/asyncapi.yaml.
  license: { name: Apache-2.0 }

paths:
  /v1/recognize:
    post:
      summary: Recognise one picture
      description: Any other parameter is refused.
      parameters: &recognition
        - $ref: "#/components/parameters/game"
        - { name: model, in: query, description: "A stored model, or builtin. By default, the one in use", schema: { type: string } }
        - { name: players, in: query, schema: { type: integer, enum: [1, 2], default: 1 } }
      requestBody:
        required: true
        description: A JPEG, PNG, WebP, BMP or GIF of at most 32 MB.
        content:
          application/octet-stream:
            schema: { type: string, format: binary }
      responses:
        "200":
          description: What is in the picture
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Frame" }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/stream:
    get:
      summary: The websocket for recognition alone
      parameters: *recognition
      responses:
        "101": { description: Switching to a websocket }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/networks/{file}:
    get:
      summary: A network with which a browser perceives
      parameters:
        - { name: file, in: path, required: true, schema: { type: string }, example: hand.onnx }
      responses:
        "200":
          description: An ONNX file
          content: { application/octet-stream: {} }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/play:
    get:
      summary: The websocket for games
      responses:
        "101": { description: Switching to a websocket }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/games:
    get:
      summary: List the games
      responses:
        "200":
          description: The games, in the order of a menu
          content:
            application/json:
              schema:
                type: object
                required: [games]
                properties:
                  games: { type: array, items: { $ref: "#/components/schemas/Game" } }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/config:
    get:
      summary: What a client needs to know of this server
      responses:
        "200":
          description: The server's settings
          content:
            application/json:
              schema:
                type: object
                required: [protocol, version, strangers, ice_servers, max_name_length]
                properties:
                  protocol: { type: integer }
                  version: { type: string }
                  public_url: { type: string, description: "The base for links, if it is set" }
                  recognize: { type: string, enum: [auto, browser, server] }
                  strangers: { type: boolean }
                  max_name_length: { type: integer }
                  ice_servers:
                    type: array
                    description: As RTCPeerConnection takes them
                    items:
                      type: object
                      required: [urls]
                      properties: { urls: { type: string }, username: { type: string }, credential: { type: string } }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/scores:
    get:
      summary: High scores
      parameters: &recordsFilter
        - $ref: "#/components/parameters/game"
        - { name: level, in: query, schema: { type: string, enum: [easy, classic, hard, people] } }
        - { name: name, in: query, description: A player's, schema: { type: string } }
        - { name: since, in: query, description: Leaves out earlier matches, schema: { type: string, format: date-time } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000 } }
      responses:
        "200":
          description: Each name's best match, by game and level, best first. By default ten of each
          content:
            application/json:
              schema:
                type: object
                required: [scores]
                properties:
                  scores:
                    type: array
                    items:
                      allOf:
                        - $ref: "#/components/schemas/Tally"
                        - type: object
                          description: The tally counts rounds.
                          required: [level, result, points, finished]
                          properties:
                            level: { type: string, description: Empty between people }
                            result: { type: string, enum: [win, loss, tie] }
                            points: { type: integer }
                            finished: { type: string, format: date-time }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/standings:
    get:
      summary: Win counts
      parameters: *recordsFilter
      responses:
        "200":
          description: Tallies of matches, by game and then most wins first. By default 100
          content:
            application/json:
              schema:
                type: object
                required: [standings]
                properties:
                  standings: { type: array, items: { $ref: "#/components/schemas/Tally" } }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/gestures/{file}:
    get:
      summary: The mannequin showing a gesture
      parameters:
        - { name: file, in: path, required: true, description: A label and .png, schema: { type: string }, example: rock.png }
        - { name: variant, in: query, schema: { type: integer, minimum: 0, maximum: 2, default: 0 } }
      responses:
        "200":
          description: A transparent picture, 256 pixels square
          content: { image/png: {} }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/openapi.yaml:
    get:
      summary: This description
      responses:
        "200":
          description: An OpenAPI file
          content: { application/yaml: {} }

  /v1/asyncapi.yaml:
    get:
      summary: The description of the two websockets
      responses:
        "200":
          description: An AsyncAPI file
          content: { application/yaml: {} }

  /v1/models:
    get:
      summary: List the gesture models
      security: [owner: []]
      responses:
        "200": { $ref: "#/components/responses/Models" }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/models/{name}:
    delete:
      summary: Delete a model that is not in use
      security: [owner: []]
      parameters:
        - { name: name, in: path, required: true, schema: { type: string } }
      responses:
        "200": { $ref: "#/components/responses/Models" }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/models/{name}/use:
    post:
      summary: Switch to a model, also under running games
      security: [owner: []]
      parameters:
        - { name: name, in: path, required: true, schema: { type: string } }
      responses:
        "200": { $ref: "#/components/responses/Models" }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/studio/examples:
    get:
      summary: List the recorded examples
      security: [owner: []]
      responses:
        "200": { $ref: "#/components/responses/Examples" }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/studio/examples/{label}:
    delete:
      summary: Delete a label's examples
      security: [owner: []]
      parameters:
        - { name: label, in: path, required: true, schema: { type: string } }
      responses:
        "200": { $ref: "#/components/responses/Examples" }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/studio/examples/{label}/{file}:
    get:
      summary: Show an example
      security: [owner: []]
      parameters:
        - { name: label, in: path, required: true, schema: { type: string } }
        - { name: file, in: path, required: true, schema: { type: string } }
      responses:
        "200": { description: A small picture, content: { image/jpeg: {} } }
        default: { $ref: "#/components/responses/Refusal" }
    patch:
      summary: Correct an example's label, without moving its picture
      security: [owner: []]
      parameters:
        - { name: label, in: path, required: true, schema: { type: string } }
        - { name: file, in: path, required: true, schema: { type: string } }
        - { name: label, in: query, description: "A label, `exclude`, or nothing to take a correction back", schema: { type: string } }
      responses:
        "200": { $ref: "#/components/responses/Examples" }
        default: { $ref: "#/components/responses/Refusal" }
    delete:
      summary: Delete an example
      security: [owner: []]
      parameters:
        - { name: label, in: path, required: true, schema: { type: string } }
        - { name: file, in: path, required: true, schema: { type: string } }
      responses:
        "200": { $ref: "#/components/responses/Examples" }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/studio/review:
    get:
      summary: What teaching the examples to the model in use would do
      security: [owner: []]
      parameters:
        - { name: replace, in: query, description: "Known gestures that lessons may replace, with commas", schema: { type: string } }
      responses:
        "200":
          description: The `moving` labels, the `clashes` that training would refuse, and the `doubtful` files that it would skip
          content: { application/json: { schema: { type: object } } }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/studio/models:
    get:
      summary: Name the models and the one in use, without loading any
      security: [owner: []]
      responses:
        "200":
          description: The names
          content:
            application/json:
              schema:
                type: object
                required: [names, current]
                properties: { names: { type: array, items: { type: string } }, current: { type: string } }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/studio/undo/{id}:
    post:
      summary: Undo the deletion of examples or of a model, within ten minutes
      security: [owner: []]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      responses:
        "200": { $ref: "#/components/responses/Examples" }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/studio/takes:
    post:
      summary: Begin a recording
      security: [owner: []]
      parameters:
        - { name: label, in: query, required: true, schema: { type: string } }
        - { name: enough, in: query, description: It ends with so many pictures and after six seconds, schema: { type: integer } }
      responses:
        "200": { $ref: "#/components/responses/Take" }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/studio/frames:
    post:
      summary: Read a frame with any model, and offer it to a recording
      security: [owner: []]
      parameters:
        - { name: model, in: query, schema: { type: string } }
        - { name: take, in: query, schema: { type: string } }
      requestBody: { required: true, description: At most 512 KB, content: { image/jpeg: {} } }
      responses:
        "200": { $ref: "#/components/responses/Sight" }
        default: { $ref: "#/components/responses/Refusal" }

  /v1/studio/training:
    get:
      summary: How training stands
      security: [owner: []]
      responses:
        "200": { $ref: "#/components/responses/Training" }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      summary: Teach the examples to a base model
      security: [owner: []]
      parameters:
        - { name: name, in: query, required: true, schema: { type: string } }
        - { name: base, in: query, schema: { type: string } }
        - { name: replace, in: query, description: "Known gestures that lessons may replace, with commas", schema: { type: string } }
      responses:
        "200": { $ref: "#/components/responses/Training" }
        default: { $ref: "#/components/responses/Refusal" }
    delete:
      summary: Stop training
      security: [owner: []]
      responses:
        "200": { $ref: "#/components/responses/Training" }
        default: { $ref: "#/components/responses/Refusal" }

  /healthz:
    get:
      summary: Whether the server is up
      responses:
        "200":
          description: It is
          content:
            application/json:
              schema: { type: object, required: [status], properties: { status: { type: string, enum: [ok] } } }

  /metrics:
    get:
      summary: Metrics, for this machine or for the bearer of the metrics token or the owner's
      security: [{}, owner: []]
      responses:
        default: { $ref: "#/components/responses/Refusal" }
        "200":
          description: Prometheus's text format
          content: { text/plain: {} }

components:
  securitySchemes:
    owner: { type: http, scheme: bearer, description: The token that the server prints when it starts }

  parameters:
    game:
      name: game
      in: query
      description: Narrows the answer to one game
      schema: { type: string }
      example: rps

  responses:
    Models:
      description: The built-in model and the stored ones
      content:
        application/json:
          schema:
            type: object
            required: [models, current]
            properties:
              current: { type: string }
              undo: { type: string, description: "After a deletion, the id that undoes it" }
              models:
                type: array
                items:
                  type: object
                  required: [name, in_use]
                  properties:
                    name: { type: string }
                    in_use: { type: boolean }
                    input: { type: string, enum: [posture, landmarks, picture, detector] }
                    labels: { type: array, items: { type: string } }
                    problem: { type: string, description: Why it cannot be loaded }

    Examples:
      description: Each label's pictures, the newest first
      content:
        application/json:
          schema:
            type: object
            required: [examples]
            properties:
              undo: { type: string, description: "After a deletion, the id that undoes it" }
              examples:
                type: array
                items:
                  type: object
                  required: [label, files]
                  properties:
                    label: { type: string }
                    files: { type: array, items: { type: string } }
                    corrected: { type: object, additionalProperties: { type: string }, description: New labels by file }

    Take:
      description: The recording that has begun
      content:
        application/json:
          schema:
            type: object
            required: [take, label]
            properties:
              take: { type: string }
              label: { type: string }

    Sight:
      description: What the frame shows, and what became of it
      content:
        application/json:
          schema:
            type: object
            required: [reading, kept]
            properties:
              reading: { type: object, description: As on the websockets }
              verdict: { type: string, enum: [kept, same, unseen, over] }
              kept: { type: integer, description: Pictures in the take so far }

    Training:
      description: The latest run
      content:
        application/json:
          schema:
            type: object
            required: [running, done, total]
            properties:
              running: { type: boolean }
              name: { type: string }
              stage: { type: string }
              done: { type: integer }
              total: { type: integer }
              error: { type: string }
              clashes: { type: array, items: { type: object }, description: The lessons that were refused }
              outcome: { type: object, description: "Confusion matrices `before` and `after`, with rows `truths` and columns `answers`" }

    Refusal:
      description: Why the request was refused
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error:
                type: object
                required: [code, message]
                properties:
                  code: { type: string, description: For programs }
                  message: { type: string, description: For people }

  schemas:
    Frame:
      type: object
      required: [source, time, label, score, hands]
      properties:
        source: { type: string }
        time: { type: number }
        label: { type: string }
        score: { type: number, minimum: 0, maximum: 1 }
        reason: { type: string, description: Why the label is none }
        players:
          type: array
          description: With players=2, from left to right
          items:
            type: object
            required: [label, score]
            properties:
              label: { type: string }
              score: { type: number }
              reason: { type: string }
              hand: { type: integer, description: The id of the playing hand }
        hands:
          type: array
          description: The player's first
          items:
            type: object
            required: [id, label, side, score, landmarks]
            properties:
              id: { type: integer }
              label: { type: string }
              side: { type: string, enum: [left, right] }
              score: { type: number }
              landmarks:
                type: array
                description: x, y and z in pixels, from the wrist to the tip of the little finger
                minItems: 21
                maxItems: 21
                items: { type: array, minItems: 3, maxItems: 3, items: { type: number } }

    Game:
      type: object
      required: [name, title, summary, version, senses]
      properties:
        name: { type: string }
        title: { type: string }
        aliases: { type: array, items: { type: string } }
        summary: { type: string }
        version: { type: integer, description: Of the rules }
        senses: { type: object, properties: { hand: { type: boolean }, arms: { type: boolean }, eyes: { type: boolean } } }
        labels: { type: array, nullable: true, items: { type: string } }
        fling: { type: string, description: The move that a fist makes when it is thrown open }
        buttons: { type: array, description: Absent if the game needs a camera, items: { type: string } }
        formats: { type: array, items: { type: string } }
        solo_format: { type: string }
        duel_format: { type: string }
        paced: { type: boolean }
        same_screen: { type: boolean }

    Tally:
      type: object
      required: [game, name, wins, losses, ties]
      properties:
        game: { type: string }
        name: { type: string, description: Empty for those who gave none }
        wins: { type: integer }
        losses: { type: integer }
        ties: { type: integer }
