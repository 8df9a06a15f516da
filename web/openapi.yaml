openapi: 3.0.3
info:
  title: handplay
  version: "1"
  description: The HTTP routes of `handplay serve`. The two websockets are described in docs/protocol.md.
  license: { name: Apache-2.0 }

paths:
  /v1/recognize:
    post:
      summary: Recognise one picture
      parameters: [$ref: "#/components/parameters/game"]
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
      parameters: [$ref: "#/components/parameters/game"]
      responses:
        "101": { description: Switching to a websocket }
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
      responses:
        "200":
          description: The best ten of each game and level, best first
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
          description: Up to 100 tallies of matches, by game and then most wins first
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
      summary: Metrics
      responses:
        "200":
          description: Prometheus's text format
          content: { text/plain: {} }

components:
  parameters:
    game:
      name: game
      in: query
      description: Narrows the answer to one game
      schema: { type: string }
      example: rps

  responses:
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
        hands:
          type: array
          description: The player's first
          items:
            type: object
            required: [side, score, landmarks]
            properties:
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
