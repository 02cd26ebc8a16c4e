<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>natgrad</groupId>
    <artifactId>natgrad</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>natgrad-kernels-tornado</artifactId>
  <description>Wave kernels as TornadoVM task graphs</description>

  <dependencies>
    <dependency>
      <groupId>natgrad</groupId>
      <artifactId>natgrad-kernels-api</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- TornadoVM leaves a log here of each kernel that fails to compile. -->
          <workingDirectory>${project.build.directory}</workingDirectory>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The API comes from the SDK that will run the kernels, whose path ./build passes. -->
    <profile>
      <id>tornado</id>
      <activation>
        <property>
          <name>tornado</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>io.github.beehive-lab</groupId>
          <artifactId>tornado-api</artifactId>
          <version>5.2.0-jdk25</version>
          <scope>system</scope>
          <systemPath>${tornado.api}</systemPath>
          <optional>true</optional>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
