package tool

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAPathIsQuotedSoThatTheSystemsShellsTakeItWhole(t *testing.T) {
	cases := []struct{ system, path, want string }{
		{"linux", "../my-db_2", `../my-db_2`},
		{"linux", "Zoë", `"Zoë"`},
		{"linux", "a&b", `"a&b"`},
		{"linux", "-db", `./-db`},
		{"linux", "it's $5!", `'it'\''s $5!'`},
		{"windows", `D:\work\db`, `"D:\work\db"`},
		{"windows", `a^b`, `"a^b"`},
	}
	for _, c := range cases {
		require.Equal(t, c.want, quotedOn(c.system, c.path), c.system)
	}
}
