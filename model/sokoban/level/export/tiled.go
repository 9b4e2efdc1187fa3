package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"image"
	"image/png"
	"slices"
	"strings"

	"unmask/model/sokoban/level"
)

const (
	tiledSide    = 32
	tiledPicture = "unmask-tiles.png"
)

// tiledLayers give each sokoban.Tile's number in the tileset, from 1, or 0 for nothing, as around a level.
var tiledLayers = []struct {
	name  string
	tiles []int
}{
	{"ground", []int{2, 1, 1, 1, 1, 1, 1, 0}},
	{"goals", []int{0, 0, 0, 0, 3, 3, 3, 0}},
	{"pieces", []int{0, 0, 6, 4, 0, 5, 6, 0}},
}

type tiledProperty struct {
	Name  string `json:"name"`
	Type  string `json:"type"`
	Value any    `json:"value"`
}

func tiledProperties(p *level.Pack, i int) []tiledProperty {
	l := p.Levels[i]
	solution, _ := l.Solution()
	all := []tiledProperty{
		{"checksum", "string", unsealed},
		{"number", "int", i + 1},
		{"title", "string", l.Title},
		{"author", "string", cmp.Or(l.Author, p.Author)},
		{"comment", "string", l.Comment},
		{"collection", "string", p.Title},
		{"solution", "string", solution},
		{"par", "int", parOf(l)},
	}
	if d, ok := numberOf(l, "difficulty"); ok {
		all = append(all, tiledProperty{"difficulty", "float", d})
	}
	return slices.DeleteFunc(all, func(p tiledProperty) bool { return p.Value == "" || p.Value == 0 })
}

// tiledXML is one level's map. The tileset is inside each, since some engines load no other kind.
func tiledXML(p *level.Pack, i int) []byte {
	var out lines
	b := p.Levels[i].Board
	out.printf(`<?xml version="1.0" encoding="UTF-8"?>`)
	out.printf(`<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%d" height="%d"`+
		` tilewidth="%d" tileheight="%[3]d" infinite="0" nextlayerid="%d" nextobjectid="1">`, b.Width, b.Height, tiledSide, len(tiledLayers)+1)
	out.printf(" <properties>")
	for _, property := range tiledProperties(p, i) {
		kind := strings.TrimPrefix(` type="`+property.Type+`"`, ` type="string"`) // the default
		out.printf(`  <property name="%s"%s value="%s"/>`, property.Name, kind, attributeSpaces.Replace(html.EscapeString(fmt.Sprint(property.Value))))
	}
	out.printf(" </properties>")
	out.printf(` <tileset firstgid="1" name="unmask" tilewidth="%d" tileheight="%[1]d" tilecount="%d" columns="%[2]d">`, tiledSide, len(tiledSprites))
	out.printf(`  <image source="%s" width="%d" height="%d"/>`, tiledPicture, tiledSide*len(tiledSprites), tiledSide)
	for id, s := range tiledSprites {
		out.printf(`  <tile id="%d" type="%s"/>`, id, s.name)
	}
	out.printf(" </tileset>")
	for id, layer := range tiledLayers {
		var rows []string
		for row := range slices.Chunk(drawn(b, layer.tiles), b.Width) {
			rows = append(rows, strings.ReplaceAll(strings.Trim(fmt.Sprint(row), "[]"), " ", ","))
		}
		out.printf(` <layer id="%d" name="%s" width="%d" height="%d">`, id+1, layer.name, b.Width, b.Height)
		out.printf("  <data encoding=\"csv\">\n%s\n  </data>\n </layer>", strings.Join(rows, ",\n"))
	}
	out.printf("</map>")
	return out.Bytes()
}

// attributeSpaces keeps what XML would read as spaces.
var attributeSpaces = strings.NewReplacer("\n", "&#10;", "\t", "&#9;")

// tiledJSON is the same map in Tiled's JSON.
func tiledJSON(p *level.Pack, i int) []byte {
	type object = map[string]any
	b := p.Levels[i].Board
	var layers, tiles []object
	for id, layer := range tiledLayers {
		layers = append(layers, object{
			"id": id + 1, "name": layer.name, "type": "tilelayer", "opacity": 1, "visible": true,
			"x": 0, "y": 0, "width": b.Width, "height": b.Height, "data": drawn(b, layer.tiles),
		})
	}
	for id, s := range tiledSprites {
		tiles = append(tiles, object{"id": id, "type": s.name})
	}
	data, _ := json.Marshal(object{ // of plain values
		"type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
		"width": b.Width, "height": b.Height, "tilewidth": tiledSide, "tileheight": tiledSide,
		"nextlayerid": len(layers) + 1, "nextobjectid": 1, "layers": layers, "properties": tiledProperties(p, i),
		"tilesets": []object{{
			"firstgid": 1, "name": "unmask", "tilewidth": tiledSide, "tileheight": tiledSide, "margin": 0, "spacing": 0,
			"image": tiledPicture, "imagewidth": tiledSide * len(tiles), "imageheight": tiledSide,
			"tilecount": len(tiles), "columns": len(tiles), "tiles": tiles,
		}},
	})
	return append(data, '\n')
}

// tileset is the picture of the tiles, in a row.
func tileset() []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, tiledSide*len(tiledSprites), tiledSide))
	for i, s := range tiledSprites {
		s.draw(picture, image.Rect(i*tiledSide, 0, (i+1)*tiledSide, tiledSide))
	}
	var out bytes.Buffer
	_ = png.Encode(&out, picture) // into memory
	return out.Bytes()
}

// isTileset accepts any picture of the tileset's size, since a designer may have repainted it.
func isTileset(data []byte) bool {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	return err == nil && size.Width == tiledSide*len(tiledSprites) && size.Height == tiledSide
}
