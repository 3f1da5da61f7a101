<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.backprop</groupId>
    <artifactId>backprop-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>backprop-core</artifactId>
  <description>Networks, trainers and models: all that a program needs to train and predict.</description>

  <properties>
    <float64.kernels>${project.build.directory}/generated-sources/float64</float64.kernels>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.grack</groupId>
      <artifactId>nanojson</artifactId>
      <version>1.10</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Each kernel is written once, for float32. Its float64 twin is derived here. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>derive-float64-kernels</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${float64.kernels}"/>
                <copy todir="${float64.kernels}" encoding="UTF-8" preservelastmodified="true">
                  <fileset dir="${project.basedir}/src/main/java" includes="dev/backprop/kernel/*Float*.java"/>
                  <regexpmapper from="^(.*)Float([A-Za-z]*\.java)$" to="\1Double\2"/>
                  <filterchain>
                    <replacestring from="float" to="double"/>
                    <replacestring from="Float" to="Double"/>
                    <replacestring from="FLOAT32" to="FLOAT64"/>
                    <replacestring from="IntBits" to="LongBits"/>
                    <replacestring from="intBits" to="longBits"/>
                    <replacestring from="AsInts" to="AsLongs"/>
                  </filterchain>
                </copy>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The incubator module always draws a warning, so its users are compiled apart from the rest. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <excludes>
                <exclude>dev/backprop/kernel/Vector*.java</exclude>
              </excludes>
            </configuration>
          </execution>
          <execution>
            <id>compile-kernels</id>
            <phase>compile</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>
                <root>${project.build.sourceDirectory}</root>
                <root>${float64.kernels}</root>
              </compileSourceRoots>
              <includes>
                <include>dev/backprop/kernel/Vector*.java</include>
                <include>dev/backprop/kernel/Double*.java</include>
              </includes>
              <failOnWarning>false</failOnWarning>
              <showWarnings>false</showWarnings>
              <compilerArgs combine.children="append">
                <arg>--add-modules=jdk.incubator.vector</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The other modules' tests share the helpers in dev.backprop.testing. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Made even when tests are not compiled, since the other modules ask for it. -->
              <skip>false</skip>
              <includes>
                <include>dev/backprop/testing/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
