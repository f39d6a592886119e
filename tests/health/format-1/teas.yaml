format: 1
fields:
  name: {type: text}
  origin: {type: text}
  price: {type: number}
start_url: http://127.0.0.1:44531/teas
layouts:
- records: 12
  profiles:
    name:
      kinds: {text: 1.0}
      shapes: {A: 1.0}
      words:
        'no': 1.0
        mountain: 0.17
        goddess: 0.17
        roasted: 0.17
        garden: 0.17
        oolong: 0.17
        quatre: 0.17
        silver: 0.17
        smoked: 0.17
        black: 0.17
        first: 0.17
        flush: 0.17
        green: 0.17
        vents: 0.17
        white: 0.17
        iron: 0.17
        twig: 0.17
        bud: 0.17
        des: 0.17
        thé: 0.17
        aa: 0.08
        ba: 0.08
        ca: 0.08
        da: 0.08
        ea: 0.08
        fa: 0.08
        ga: 0.08
        ha: 0.08
        ia: 0.08
        ja: 0.08
      length: [24.6, 1.07]
      characters: {upper: 0.2, lower: 0.63, space: 0.17}
      class_words: {name: 1.0}
      size: 1.17
      styles: {heading: 1.0, largest: 1.0, alone: 1.0, first: 1.0, bold: 1.0, dark: 1.0}
      taught: [['', Smoked Mountain Black No Aa, '']]
    origin:
      distinct: 0.45
      kinds: {text: 1.0}
      shapes: {A: 1.0}
      words:
        darjeeling: 0.17
        nilgiri: 0.17
        fujian: 0.17
        yunnan: 0.17
        anxi: 0.17
        uji: 0.17
      length: [5.6, 1.47]
      characters: {upper: 0.19, lower: 0.81}
      class_words: {origin: 1.0}
      styles: {italic: 1.0, alone: 1.0, dark: 1.0}
      offset: [0, 41]
      taught: [['', Fujian, '']]
    price:
      kinds: {price: 1.0}
      shapes: {$9: 1.0}
      length: [6.0, 1.0]
      characters: {digit: 0.67, other: 0.33}
      class_words: {price: 1.0}
      styles: {alone: 1.0, red: 1.0}
      offset: [0, 59]
      taught: [['', $10.50, '']]
  relations:
    top(name, origin): 1.0
    alignx(name, origin): 1.0
    top(name, price): 1.0
    alignx(name, price): 1.0
    alignx(origin, name): 1.0
    top(origin, price): 1.0
    alignx(origin, price): 1.0
    alignx(price, name): 1.0
    alignx(price, origin): 1.0
  surroundings: [the kettle, 'loose leaf, by post', open on weekdays]
  surrounding_length: 46
  title: the kettle
  known:
  - {name: Smoked Mountain Black No Aa, origin: Fujian, price: $10.50}
  - {name: Thé des Quatre Vents No Da, origin: Nilgiri, price: $13.50}
  - {name: Smoked Mountain Black No Ga, origin: Fujian, price: $16.50}
  - {name: Thé des Quatre Vents No Ja, origin: Nilgiri, price: $19.50}
  template:
    record: body > ul > li.tea
    slots:
      name:
        unit: element
        cues:
          path: {h3.name: 1.0}
          place: {? '' : 1.0}
          look: {'18.7 bold rgb(0,0,0)': 1.0}
          before: {'|': 1.0}
          after:
            fujian: 0.17
            darjeeling: 0.17
            uji: 0.17
            nilgiri: 0.17
            yunnan: 0.17
            anxi: 0.17
          opens:
            smoked: 0.05
            first: 0.05
            roasted: 0.05
            thé: 0.05
            silver: 0.05
            iron: 0.05
          shape: {A: 1.0}
          edges: {whole: 1.0}
          x: {'0': 1.0}
      origin:
        unit: element
        cues:
          path: {i.origin: 1.0}
          place: {? '' : 1.0}
          look: {'16 italic rgb(0,0,0)': 1.0}
          after: {$9: 1.0}
          opens:
            fujian: 0.05
            darjeeling: 0.05
            uji: 0.05
            nilgiri: 0.05
            yunnan: 0.05
            anxi: 0.05
          shape: {A: 1.0}
          edges: {whole: 1.0}
          x: {'0': 1.0}
      price:
        unit: element
        cues:
          path: {div.price: 1.0}
          place: {? '' : 1.0}
          look: {'16 plain rgb(170,0,0)': 1.0}
          before:
            fujian: 0.17
            darjeeling: 0.17
            uji: 0.17
            nilgiri: 0.17
            yunnan: 0.17
            anxi: 0.17
          after: {'|': 1.0}
          opens: {$9: 0.3}
          shape: {price: 1.0}
          edges: {whole: 1.0}
          x: {'0': 1.0}
