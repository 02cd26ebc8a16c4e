package natgrad.seismic.io.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.seismic.io.Location;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    @TempDir
    Path folder;

    private Path save(String text) throws IOException {
        return Files.writeString(folder.resolve("table.csv"), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,z\n1250.5,10\n-25,12.5\n",
                "\uFEFFx,z\r\n1250.5,10\r\n-25,12.5",
                "x;z\n1250,5;10\n-25;12,5\n",
                "sep=;\nx;z\n1.250,5;10\n−25;12,5\n",
                "Line 7, \"north\n,\n\nName,Depth [m], X (m) ,\nA,10,\"1,250.5\",\n,,,\n\nB,12.5,-25,\n\n",
                "x_km\tz\n1.2505\t10\n-0.025\t12.5\n",
                "x;z\n1\u00a0250,5;10\nx;z\n-25;12,5\n",
                "# x z\n1.2505e+03   10\n  -25 12.5\n# end\n",
                "Survey 12\n1250.5,10\n-25,12.5\n",
                "1250,5;10\n-25;12,5\n"
            })
    void positionsAsPeopleSaveThemEqualCleanOnes(String text) throws IOException {
        assertThat(PositionsCsv.read(save(text)).locations())
                .containsExactly(new Location(1250.5, 0, 10), new Location(-25, 0, 12.5));
    }

    @Test
    void readsShotNumbersAndFeet() throws IOException {
        PositionsCsv table = PositionsCsv.read(save("shot,easting (ft),northing (ft),depth (ft)\n7,1000,2000,10\n"));
        assertThat(table.locations()).containsExactly(new Location(304.8, 609.6, 3.048));
        assertThat(table.shots()).containsExactly(7);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "x;z/1.250;10|line 2: '1.250' could be 1.25 or 1250.0",
                "x,z/\"1,250\",10|line 2: '1,250' could be 1250.0 or 1.25",
                "x,z/1,5,10|line 2: it has 3 cells",
                "x,z//1,2/3,|line 4: z is empty",
                "x,z/1,2/Total,2|line 3: x is 'Total'",
                "x,z/1,NaN|line 2: z is 'NaN'",
                "x,z/#REF!,2/1,2|line 2: x is '#REF!'",
                "x;z/1,5;2/1.5;2|line 2: '1,5' has a decimal comma",
                "x,z (fathoms)/1,2|'fathoms' is not a unit",
                "x,elevation/1,2|line 1 is neither",
                "1O,2/3,4|line 1 is neither",
                "x,z,depth/1,2,3|two columns",
                "x,z,name/1,2,\"a/3,4,b|line 2 has a quotation mark",
                "x,z|no rows"
            })
    void doubtfulTablesAreRefusedWithTheirLine(String text, String cause) throws IOException {
        Path path = save(text.replace('/', '\n'));
        assertThatThrownBy(() -> PositionsCsv.read(path))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("table.csv", cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "time,amplitude\n0,0\n0.002,1.5\n0.004,-1\n",
                "Wavelet\nTime (ms);Pressure (bar m)\n0;0\n2;1,5\n4;-1\n",
                "0 0\n2e-3 1.5\n4e-3 -1\n",
                "0;0\n0,002;1,5\n0,004;-1\n"
            })
    void readsAWaveletWithItsTimes(String text) throws IOException {
        WaveletCsv wavelet = WaveletCsv.read(save(text));
        assertThat(wavelet.amplitudes()).containsExactly(0, 1.5, -1);
        assertThat(wavelet.time()).isEqualTo(new Axis(3, 0.002));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0\n1.5\n-1\n", "Wavelet\namplitude\n0\n1,5\n-1\n", "0\n1,5\n-1\n"})
    void readsAWaveletWithoutTimes(String text) throws IOException {
        WaveletCsv wavelet = WaveletCsv.read(save(text));
        assertThat(wavelet.amplitudes()).containsExactly(0, 1.5, -1);
        assertThat(wavelet.time()).isNull();
    }

    @Test
    void refusesAWaveletWithAMissingRow() throws IOException {
        Path path = save("t,w\n0,0\n1,1\n3,1\n4,0\n");
        assertThatThrownBy(() -> WaveletCsv.read(path))
                .hasMessageContaining("line 4: the time goes from 1.0 s to 3.0 s");
    }

    @Test
    void timesAloneAreNotAWavelet() throws IOException {
        Path path = save("time\n0\n0.002\n");
        assertThatThrownBy(() -> WaveletCsv.read(path)).hasMessageContainingAll("line 1", "amplitude");
    }

    @Property(tries = 200, seed = "4")
    void anyNumberSurvivesEitherNotation(@ForAll double value) {
        String text = Double.toString(value);
        assertThat(Notation.POINT.parse(text)).isEqualTo(value);
        assertThat(Notation.COMMA.parse(text.replace('.', ','))).isEqualTo(value);
    }
}
